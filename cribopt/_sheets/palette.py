"""The sheets' colours. Meaning lies in lightness or shape, never in hue, so grey print keeps it."""

INK = "#1b1f1d"
MUTED = "#555c58"
FADED = "#9aa19d"
RULE = "#c5cdc8"
TINT = "#eef3ef"
ACCENT = "#1d5340"
RED = "#b0261c"

# Dark enough to show a pattern, and light enough to carry black figures.
_GAIN, _COST = (74, 154, 118), (208, 122, 70)


def suit_colour(symbol: str) -> str:
    return RED if symbol in ("♦", "♥") else INK


def shade(depth: float, *, costly: bool = False) -> str:
    """From white at a depth of 0 to the deepest shade at 1."""
    deepest = _COST if costly else _GAIN
    return "#" + "".join(f"{round(255 + depth * (part - 255)):02x}" for part in deepest)
