"""Write a printable to a file."""

from importlib.resources import files
from pathlib import Path

from cribopt._report.document.html import html_document
from cribopt._report.document.markdown import markdown_document
from cribopt._report.document.pages import Document
from cribopt._rules.position import MATCH_POINTS, MatchPointsLike, read_match_points, read_target
from cribopt._rules.variant import USUAL, variant_for
from cribopt._sheets import palette
from cribopt._sheets.worksheet.plan import read_plan
from cribopt._support.choices import OPPONENTS
from cribopt._support.errors import CribbageError, check_choice, quoted, read_flag
from cribopt._support.files import PathLike, check_output, write_whole
from cribopt._support.seeds import check_seed

KINDS = ("reference", "pocket", "board", "worksheet")
PAPERS = ("a4", "letter")
STYLES = ("track", "classic")
_SUFFIXES = (".pdf", ".html", ".md")
_TO_SCALE = ("pocket", "board")
_CSS_COLOURS = ("INK", "MUTED", "FADED", "RULE", "TINT", "ACCENT", "RED")


def file_stem(kind: str) -> str:
    return f"crib-{'sheet' if kind == 'reference' else kind}"


def write_sheet(
    path: PathLike | None = None,
    *,
    kind: str = "reference",
    paper: str = "a4",
    style: str | None = None,
    players: int = 2,
    variant: str = USUAL,
    target: int | None = None,
    match_points: MatchPointsLike = MATCH_POINTS,
    opponent: str = "skilled",
    pegging: bool = True,
    seed: int = 1,
    level: str | None = None,
    topic: str | None = None,
    problems: int | None = None,
    large_print: bool = False,
) -> Path:
    """Write a "reference", "pocket", "board" or "worksheet", and return its path.

    The suffix chooses the format: `.pdf`, or `.html` and `.md` for the reference and the
    worksheet. Without a path the file is `crib-sheet.pdf`, or `crib-KIND.pdf` for the other kinds.
    A board comes in each `style` ("track", "classic") that seats the `players`, unless one is
    named. `opponent` and `pegging` choose the model of the crib tables and the worksheet's
    answers, and `seed` deals its problems. The same arguments give the same bytes.

    A worksheet may keep to one `level` ("easy", "medium", "hard") and one `topic`
    ("pairs-and-fifteens", "runs", "flush-and-nobs", "pegging", "tosses", "endgame"), have from 1
    to 100 `problems`, and be in `large_print`.
    """
    check_choice("kind", kind, KINDS)
    check_choice("paper", paper, PAPERS)
    table = variant_for(players, variant)
    check_choice("opponent", opponent, OPPONENTS)
    check_seed(seed)
    worth, target = read_match_points(match_points), read_target(target, table)
    lanes = table.side_count
    styles = _styles(kind, style, lanes)
    plan = read_plan(level, topic, problems, large_print)
    if kind != "worksheet" and (given := [name for name, it in plan._asdict().items() if it]):
        option = given[0].replace("_", "-")
        raise CribbageError(
            f"--{option} is for a worksheet. Use --kind worksheet, or leave it out."
        )
    if plan.topic == "endgame" and not read_flag("pegging", pegging):
        raise CribbageError("Endgames turn on the pegging. Leave out --no-pegging.")
    if path is None:
        path = f"{file_stem(kind)}.pdf"
    suffix = Path(path).suffix.lower()
    if kind in _TO_SCALE and suffix != ".pdf":
        raise CribbageError(
            f"The {kind} sheet is drawn to scale, so it comes only as PDF. "
            f"End the name {quoted(Path(path).name)} with .pdf."
        )
    path = check_output(path, _SUFFIXES)

    # Each branch loads only the libraries and tables that it needs.
    if kind == "pocket":
        from cribopt._sheets.pocket_cards import pocket_pdf

        write_whole(path, pocket_pdf(paper, table, target))
    elif kind == "board":
        from cribopt._sheets.board import board_pdf

        write_whole(path, board_pdf(paper, styles, lanes, target))
    elif kind == "worksheet":
        from cribopt._analysis.discard.seat_values import Model
        from cribopt._sheets.worksheet.pages import worksheet

        if suffix == ".md":  # Markdown has no size of type.
            plan = plan._replace(large_print=False)
        sheet = worksheet(int(seed), Model(table, opponent, pegging), plan, target)
        write_whole(path, _rendered(sheet, suffix, paper))
    else:
        from cribopt._analysis.discard.seat_values import Model
        from cribopt._sheets.rules_page import rules_page
        from cribopt._sheets.strategy_page import strategy_page

        model = Model(table, opponent, pegging)
        pages = rules_page(table, target, worth), strategy_page(model, target)
        write_whole(path, _rendered(Document("Cribbage reference", pages), suffix, paper))
    return path


def _styles(kind: str, style: str | None, lanes: int) -> tuple[str, ...]:
    if style is None:
        return STYLES if lanes == 2 else ("track",)
    check_choice("style", style, STYLES)
    if kind != "board":
        raise CribbageError(f"{quoted(style)} is a style of board. Add --kind board.")
    if style == "classic" and lanes > 2:
        raise CribbageError("The classic board has two sides. For three players, use the track.")
    return (style,)


def _rendered(sheet: Document, suffix: str, paper: str) -> bytes | str:
    if suffix == ".md":
        return markdown_document(sheet)
    if suffix == ".html":
        return html_document(sheet, _css(paper))

    from cribopt._sheets.pdf import as_pdf

    return as_pdf(sheet, paper)


def _css(paper: str) -> str:
    colours = "".join(f"--{name.lower()}: {getattr(palette, name)}; " for name in _CSS_COLOURS)
    rules = files("cribopt._sheets").joinpath("sheet.css").read_text(encoding="utf-8")
    return f":root {{ {colours}}}\n@page {{ size: {paper}; margin: 11mm 12mm; }}\n{rules}"
