"""Questions about every deal: their language, and their answers."""
