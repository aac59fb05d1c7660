"""Other people's figures, quoted for comparison only. Nothing is computed from them."""

_POPULAR = "popular accounts"
_LUMETTA = "Steven Lumetta"
_WIKIPEDIA = "Wikipedia"
_CHAMBERS = "John Chambers"

# A finding's name: the figure as published, its source, and why ours differs, if it does.
PUBLISHED: dict[str, tuple[str, str, str | None]] = {
    "hand_mean": (
        "about 4.7",
        _POPULAR,
        "The mean rounds to 4.7 as a crib, or without flushes. A hand can score a four-card flush.",
    ),
    "crib_mean": ("about 4.7", _POPULAR, None),
    "flushless_mean": ("about 4.7", _POPULAR, None),
    "zero_hands": ("1,009,008", _LUMETTA, None),
    "zero_cribs": ("1,022,208", _WIKIPEDIA, None),
    "ways_to_28": ("76", _LUMETTA, None),
    "ways_to_29": ("4", _LUMETTA, None),
}
