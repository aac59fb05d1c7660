"""Teaching the networks by self-play, under JAX, at any table."""
