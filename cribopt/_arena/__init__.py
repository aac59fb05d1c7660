"""Computer players and the matches between them."""
