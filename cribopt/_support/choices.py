"""The values of options that several layers take. They stand here so that a command can offer
them without loading the engine."""

GOALS = ("win", "match-points")
# How the others toss, and how they peg.
OPPONENTS = ("skilled", "random")
PEGGING_OPPONENTS = ("skilled", "tips", "random")
EASY, MEDIUM, HARD = LEVELS = ("easy", "medium", "hard")
DISCARD, COUNT, PEG, ENDGAME, MISTAKES = DRILLS = ("discard", "count", "peg", "endgame", "mistakes")
LEAST_PLAY_OUTS, MOST_PLAY_OUTS = 100, 1_000_000  # In a rollout.
TIMEOUT = 10  # The seconds that a program has for an answer, unless the user says.
