"""Reading and writing deal logs."""
