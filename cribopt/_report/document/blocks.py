"""What a document says, apart from how it is shown.

A string is a paragraph, in which a newline starts a new line. Writers show it as it stands and
never read markup in it, so it can hold a user's own text.
"""

from collections.abc import Callable, Collection, Sequence
from typing import Generic, NamedTuple, TypeVar

Plain = TypeVar("Plain", covariant=True)


class Heading(str):
    """A title for the blocks that follow."""


class Note(str):
    """Small print."""


class Rich(str):
    """Text in which `**` opens and closes bold. It is for our own words, never a user's."""


class Drawing(Generic[Plain]):
    """Something that HTML or PDF can draw. A writer that cannot shows its plain form."""

    def plain(self) -> Plain:
        raise NotImplementedError


Cell = str | Drawing[str]


class Table(NamedTuple):
    """The first `labels` columns align left and the rest right, unless they are `centred`.

    Columns are `gap` spaces apart in text, and share a page in proportion to any `widths`.
    A `quiet` header is shown only where a table must have one. On a narrow screen, the `wordy`
    column goes under the others.
    """

    header: Sequence[str]
    rows: Sequence[Sequence[Cell]]
    labels: int = 1
    gap: int = 2
    widths: Sequence[float] = ()
    centred: Collection[int] = ()
    quiet: bool = False
    wordy: int | None = None

    @property
    def align(self) -> str:
        """One of `<`, `^` and `>` for each column."""
        return "".join(
            "^" if column in self.centred else "<" if column < self.labels else ">"
            for column in range(len(self.header))
        )

    @property
    def shows_header(self) -> bool:
        return any(self.header) and not self.quiet


Block = str | Table | Drawing[str | Table]


def bold(text: object) -> Rich:
    return Rich(f"**{text}**")


def styled(cell: Cell, escape: Callable[[str], str], strong: str) -> str:
    """A cell's words with `escape` applied, and any bold ones put in the template `strong`."""
    text = cell.plain() if isinstance(cell, Drawing) else cell
    if not isinstance(text, Rich):
        return escape(text)
    stretches = map(escape, text.split("**"))
    return "".join(strong.format(part) if i % 2 else part for i, part in enumerate(stretches))
