"""What the page can ask, in a module for each screen. A route's arguments are its keywords."""
