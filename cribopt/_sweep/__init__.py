"""Every deal in the deck at once, and the crib tables that follow from it."""
