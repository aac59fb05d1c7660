"""The solver of two-player pegging for points. It alone needs numba."""
