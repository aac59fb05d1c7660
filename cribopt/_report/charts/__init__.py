"""One module for each kind of result that can be drawn."""
