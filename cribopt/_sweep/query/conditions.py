"""A condition, once it has been read. Each prints as text that reads the same way."""

from dataclasses import dataclass

DEALT, KEEP, TOSS = SUBJECTS = ("dealt", "keep", "toss")
# The means of a toss, and its lead over the best of the others.
MEANS = ("hand", "crib", "peg", "total", "margin")
POINTS, SPAN = "points", "span"
ANY_TEN = "x"


@dataclass(frozen=True)
class Ranks:
    """The subject has a different card for each of these letters."""

    subject: str
    letters: str

    def __str__(self) -> str:
        return f"{self.subject} {' '.join(self.letters).replace('T', '10')}"


@dataclass(frozen=True)
class Shape:
    subject: str
    name: str

    def __str__(self) -> str:
        return f"{self.subject} {self.name}"


@dataclass(frozen=True)
class Figure:
    """One of `MEANS`, or the points or span of a `subject`."""

    name: str
    subject: str | None = None

    def __str__(self) -> str:
        return f"{self.subject} {self.name}" if self.subject else self.name


@dataclass(frozen=True)
class Number:
    """It counts only `when` a condition holds, if it has one."""

    value: float
    when: "Condition | None" = None

    def __str__(self) -> str:
        number = f"{self.value:.9f}".rstrip("0").rstrip(".")
        return f"{number} if {_bracketed(self.when)}" if self.when else number


@dataclass(frozen=True)
class Sum:
    terms: tuple[tuple[int, Figure | Number], ...]  # Each with its sign.

    def __str__(self) -> str:
        text = " ".join(f"{'+' if sign > 0 else '-'} {term}" for sign, term in self.terms)
        return text[2:] if text[0] == "+" else f"-{text[2:]}"


@dataclass(frozen=True)
class Comparison:
    left: Sum
    sign: str
    right: Sum

    def __str__(self) -> str:
        return f"{self.left} {self.sign} {self.right}"


@dataclass(frozen=True)
class Extreme:
    """No other toss has more, or with `least` less."""

    word: str
    of: Sum

    def __str__(self) -> str:
        return f"{self.word} {self.of}"


@dataclass(frozen=True)
class Not:
    condition: "Condition"

    def __str__(self) -> str:
        return f"not {_bracketed(self.condition)}"


@dataclass(frozen=True)
class Joined:
    word: str  # `and` or `or`
    parts: "tuple[Condition, ...]"

    def __str__(self) -> str:
        # Brackets stand wherever a reader might wonder what a word reaches over.
        return f" {self.word} ".join(
            str(part) if _is_plain(part, last=at == len(self.parts)) else f"({part})"
            for at, part in enumerate(self.parts, 1)
        )


Condition = Ranks | Shape | Comparison | Extreme | Not | Joined


def _bracketed(condition: Condition) -> str:
    return str(condition) if isinstance(condition, Ranks | Shape) else f"({condition})"


def _is_plain(part: Condition, *, last: bool) -> bool:
    if isinstance(part, Not):
        return last
    return not isinstance(part, Joined) and " if " not in str(part)
