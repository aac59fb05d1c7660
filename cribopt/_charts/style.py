"""The look that every chart shares, and saving a chart.

Series differ in lightness as well as hue, and never as red against green, so they can be told
apart by colour-blind readers and in grey print. Nothing here touches pyplot or leaves
matplotlib's settings changed.
"""

import io
import textwrap
from collections.abc import Callable
from functools import wraps
from typing import Any, ParamSpec, TypeVar

import matplotlib.style
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.backend_bases import RendererBase
from matplotlib.colors import LinearSegmentedColormap, to_rgb
from matplotlib.figure import Figure
from matplotlib.rcsetup import cycler
from matplotlib.ticker import PercentFormatter
from matplotlib.typing import ColorType

from cribopt._support.files import PathLike, check_output, write_whole

P = ParamSpec("P")
R = TypeVar("R")

SUFFIXES = (".png", ".svg", ".pdf")
INK, MUTED, GREY, RULE = "#1b1f24", "#59626c", "#a3abb4", "#e3e6ea"
NAVY, SKY, AMBER, RUST = "#17456f", "#86b3d6", "#eba43a", "#a3480e"
ROLE_COLOURS = {"dealer": NAVY, "pone": AMBER}
# Pale for little and dark for much.
SHADES = LinearSegmentedColormap.from_list("shades", ["#f6f9fc", "#bdd7ea", "#5b97c6", "#0f3558"])

DOTS_PER_INCH, _NOTEBOOK_DOTS_PER_INCH = 150, 100
_MARGIN = 0.2  # inches
_TITLE_POINTS, _SUBTITLE_POINTS, _NOTE_POINTS = 13.0, 9.5, 8.0
_LEADING = 1.35
_LETTER_WIDTH = {"bold": 0.63, "normal": 0.55}  # DejaVu Sans, in ems, with a little to spare
_BESIDE = {
    "above": ((0, 3), "center", "bottom"),
    "below": ((0, -4), "center", "top"),
    "left": ((-4, 0), "right", "center_baseline"),
    "right": ((4, 0), "left", "center_baseline"),
}

_SETTINGS: dict[str, Any] = {
    "font.family": "DejaVu Sans",  # ships with matplotlib, and has the suit symbols
    "font.size": 9,
    "text.color": INK,
    "text.parse_math": False,  # a user's dollar signs are not mathematics
    "axes.prop_cycle": cycler(color=[NAVY, AMBER, SKY, RUST, GREY]),
    "axes.edgecolor": GREY,
    "axes.labelcolor": MUTED,
    "axes.labelpad": 6,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.titlelocation": "left",
    "axes.titlesize": 10,
    "axes.titleweight": "bold",
    "axes.axisbelow": True,
    "axes.formatter.useoffset": False,
    "grid.color": RULE,
    "legend.frameon": False,
    "xtick.color": GREY,
    "ytick.color": GREY,
    "xtick.labelcolor": INK,
    "ytick.labelcolor": INK,
    "pdf.fonttype": 42,  # text that can be selected
    "svg.hashsalt": "cribopt",  # the same bytes every time
}


def styled(draw: Callable[P, R]) -> Callable[P, R]:
    """Run a function that draws under the shared settings, whatever the user's own are."""

    @wraps(draw)
    def in_style(*args: P.args, **kwargs: P.kwargs) -> R:
        with matplotlib.style.context(["default", _SETTINGS]):
            return draw(*args, **kwargs)

    return in_style


class _Chart(Figure):
    """A figure that keeps its style when drawn later, and shows itself in a notebook."""

    @styled
    def draw(self, renderer: RendererBase) -> None:
        # Ticks are made at this point, from the settings then in force.
        super().draw(renderer)

    def _repr_png_(self) -> bytes:
        return figure_bytes(self, "png", dpi=_NOTEBOOK_DOTS_PER_INCH)

    def __repr__(self) -> str:
        return f"<Figure: {self.get_label()}>"


@styled
def new_figure(
    title: str, subtitle: str = "", *, note: str = "", size: tuple[float, float] = (8.0, 4.6)
) -> Figure:
    """An empty figure, `size` inches in all. Add axes with `figure.subplots(...)`.

    The title states the finding, the subtitle says what is drawn, and the note at the foot
    says how it was computed. Decorate the function that draws with `@styled`.
    """
    width, height = size
    figure = _Chart(figsize=size, facecolor="white", label=title)
    top = height - _MARGIN
    top -= _caption(figure, title, top, _TITLE_POINTS, weight="bold", colour=INK) + 0.03
    top -= _caption(figure, subtitle, top, _SUBTITLE_POINTS)
    foot = _MARGIN / 2 + _depth(_wrapped(note, width, _NOTE_POINTS, "normal"), _NOTE_POINTS)
    _caption(figure, note, foot, _NOTE_POINTS)
    side = (_MARGIN - 0.06) / width
    figure.set_layout_engine(
        "constrained",
        rect=(side, foot / height, 1 - 2 * side, (top - foot - 0.04) / height),
        w_pad=0.06,
        h_pad=0.08,
        wspace=0.04,
    )
    return figure


def _wrapped(text: str, inches: float, points: float, weight: str) -> list[str]:
    letters = int((inches - 2 * _MARGIN) * 72 / (points * _LETTER_WIDTH[weight]))
    return textwrap.wrap(text, letters, break_on_hyphens=False)


def _depth(lines: list[str], points: float) -> float:
    return len(lines) * points * _LEADING / 72


def _caption(
    figure: Figure,
    text: str,
    top: float,
    points: float,
    *,
    weight: str = "normal",
    colour: str = MUTED,
) -> float:
    """Set text at the left margin, down from `top`, and return the inches that it takes."""
    width, height = figure.get_size_inches()
    lines = _wrapped(text, width, points, weight)
    for above, line in enumerate(lines):
        baseline = top - (above * _LEADING + 0.8) * points / 72
        figure.text(
            _MARGIN / width, baseline / height, line, size=points, weight=weight, color=colour
        )
    return _depth(lines, points)


def rule(axes: Axes, along: str = "y") -> None:
    """Replace the spine and ticks of the `x` or `y` axis, which holds values, by faint rules."""
    axis = axes.yaxis if along == "y" else axes.xaxis
    axis.grid(visible=True)
    axes.tick_params(length=0)
    axes.spines["left" if along == "y" else "bottom"].set_visible(False)


def label(axes: Axes, text: str, at: tuple[float, float], side: str = "above", **font: Any) -> None:
    """Write beside a point: `above`, `below`, `left` or `right` of it."""
    offset, across, up = _BESIDE[side]
    backing = {"facecolor": "white", "linewidth": 0, "pad": 0.6}  # Rules stop short of the text.
    font = {"size": 8.5, "ha": across, "va": up, "bbox": backing, **font}
    axes.annotate(text, at, offset, textcoords="offset points", annotation_clip=False, **font)


def legend(axes: Axes, *, left: bool = False) -> None:
    """A key that covers the rules behind it."""
    axes.legend(
        loc="upper left" if left else "upper right",
        fontsize=9.5,
        frameon=True,
        edgecolor="white",
        framealpha=1,
    )


def mark_mean(axes: Axes, mean: float, text: str) -> None:
    """A dashed line behind the bars, named at its top."""
    axes.axvline(mean, color=MUTED, linewidth=0.9, linestyle=(0, (3, 2)), zorder=0.8)
    label(axes, text, (mean, 0.97), "right", xycoords=("data", "axes fraction"), color=MUTED)


def ink_on(background: ColorType) -> str:
    """The colour of text that can be read on a shade."""
    red, green, blue = to_rgb(background)
    return INK if 0.299 * red + 0.587 * green + 0.114 * blue > 0.52 else "white"


@styled
def figure_bytes(figure: Figure, kind: str, *, dpi: int = DOTS_PER_INCH) -> bytes:
    """A figure as `png`, `svg` or `pdf`, with no date or version to make two runs differ."""
    unstamped = {"png": ["Software"], "svg": ["Date", "Creator"], "pdf": ["CreationDate"]}
    content = io.BytesIO()
    figure.savefig(content, format=kind, dpi=dpi, metadata=dict.fromkeys(unstamped[kind]))
    return content.getvalue()


def save_figure(figure: Figure, path: PathLike) -> None:
    """Write a figure in the format that its suffix names, whole or not at all."""
    path = check_output(path, SUFFIXES)
    write_whole(path, figure_bytes(figure, path.suffix.lower()[1:]))


def as_percent(axis: Axis) -> None:
    axis.set_major_formatter(PercentFormatter(1, decimals=0))
