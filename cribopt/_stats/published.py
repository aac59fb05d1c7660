"""Other people's figures, quoted for comparison only. Nothing is computed from them."""

_POPULAR, _LUMETTA, _WIKIPEDIA = "popular", "Lumetta", "Wikipedia"
_CHAMBERS, _COLVERT, _PRO = "Chambers", "Colvert", "Cribbage Pro"

_HEELS = (
    "His heels is left out here. Adding it covers most of the gap, but the source may not count it."
)
_HOLES = (
    "The published holes step back from the end by an average round of 26 points. These are where "
    "the dealer's chance climbs fastest. Colvert has 16, 42, 68 and 94."
)
_PARTS = "The sum of his rounded figures for pegging, hand and crib."
_ROUGH = "A rough figure, from the games of one bot against itself."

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
    "played_hand": ("about 8", _POPULAR, None),
    "dealer_hand": ("8.0", _CHAMBERS, None),
    "pone_hand": ("8.1", _CHAMBERS, None),
    "played_crib": (
        "about 4.5",
        _POPULAR,
        "The popular figure is a round number. Chambers gives 4.7.",
    ),
    "odds_of_29": ("1 in 216,580", _WIKIPEDIA, None),
    "odds_of_29_from_five": ("1 in 649,740", _WIKIPEDIA, None),
    "dealer_pegging": ("3.5", _CHAMBERS, _HEELS),
    "pone_pegging": ("2.0", _CHAMBERS, None),
    "pegging_edge": ("1.5", _CHAMBERS, _HEELS),
    "first_dealer_wins": ("56%", _COLVERT, None),
    "first_dealer_won": (
        "55.5%",
        _PRO,
        "Those are online games between people. These are a sample, between equal players.",
    ),
    "dealer_points": ("16.2", _CHAMBERS, _PARTS),
    "pone_points": ("10.1", _CHAMBERS, _PARTS),
    "hole_1": ("18", _CHAMBERS, _HOLES),
    "hole_2": ("44", _CHAMBERS, _HOLES),
    "hole_3": ("70", _CHAMBERS, _HOLES),
    "hole_4": ("96", _CHAMBERS, _HOLES),
    "dealer_at_35_37": ("51%", "orbitals.com", None),
    "dealer_at_60_60": ("55%", "cribbager", _ROUGH),
    "dealer_at_90_90": ("50%", "cribbager", _ROUGH),
    "dealer_at_115_115": ("23%", "cribbager", _ROUGH),
    "dealer_at_120_120": ("65%", "cribbager", _ROUGH),
}
