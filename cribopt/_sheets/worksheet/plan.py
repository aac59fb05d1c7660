"""What a teacher asks for, and how the problems are shared among kinds and levels."""

from typing import NamedTuple

from cribopt._support.choices import LEVELS
from cribopt._support.errors import check_choice, check_range, read_flag

TOPICS = ("pairs-and-fifteens", "runs", "flush-and-nobs", "pegging", "tosses", "endgame")
MOST_PROBLEMS = 100
# What fills a page.
_HANDS, _PLAYS, _TOSSES, _ENDGAMES = 12, 12, 6, 6


class Plan(NamedTuple):
    level: str | None = None
    topic: str | None = None
    problems: int | None = None
    large_print: bool = False

    @property
    def has_usual_problems(self) -> bool:
        return not (self.level or self.topic or self.problems)

    @property
    def hands(self) -> list[int]:
        """How many hands there are to count at each of `LEVELS`."""
        if self.topic in ("pegging", "tosses", "endgame"):
            return self._by_level(0)
        return self._by_level(self.problems - sum(self.tosses) if self.problems else _HANDS)

    @property
    def plays(self) -> list[int]:
        return self._by_level((self.problems or _PLAYS) if self.topic == "pegging" else 0)

    @property
    def tosses(self) -> list[int]:
        if self.topic:
            return self._by_level((self.problems or _TOSSES) if self.topic == "tosses" else 0)
        usual = _HANDS + _TOSSES
        return self._by_level((self.problems or usual) * _TOSSES // usual)

    @property
    def endgames(self) -> list[int]:
        return self._by_level((self.problems or _ENDGAMES) if self.topic == "endgame" else 0)

    def _by_level(self, count: int) -> list[int]:
        if self.level:
            return [count if level == self.level else 0 for level in LEVELS]
        # Where the count does not divide evenly, the easier levels get one more.
        return [len(range(first, count, len(LEVELS))) for first in range(len(LEVELS))]


def read_plan(
    level: str | None, topic: str | None, problems: int | None, large_print: bool
) -> Plan:
    if level is not None:
        check_choice("level", level, LEVELS)
    if topic is not None:
        check_choice("topic", topic, TOPICS)
    if problems is not None:
        check_range("problems", problems, 1, MOST_PROBLEMS)
    return Plan(level, topic, problems and int(problems), read_flag("large_print", large_print))
