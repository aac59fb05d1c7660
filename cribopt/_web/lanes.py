"""The pegs of a board, as the page draws them."""

from collections.abc import Sequence

from cribopt._rules.position import Pegs
from cribopt._web.blocks import Json


class Lanes:
    """Each side's two pegs. They keep their places in a pair, so that the page can move one."""

    def __init__(self, scores: Sequence[int]) -> None:
        self.pegs, self._moves = [Pegs(score) for score in scores], [0] * len(scores)

    def move(self, side: int, score: int) -> None:
        self.pegs[side] = self.pegs[side].moved_to(score)
        self._moves[side] += 1

    @property
    def scores(self) -> list[int]:
        return [pegs.front for pegs in self.pegs]

    def as_json(self) -> Json:
        pairs = zip(self.pegs, self._moves, strict=True)
        return {"scores": self.scores, "pegs": [p[::-1] if n % 2 else p[:] for p, n in pairs]}
