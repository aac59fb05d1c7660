"""Charts: what they say, that it fits, and that drawing them disturbs nothing."""

import subprocess
import sys

import matplotlib
import pytest
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.colors import to_rgb

import cribopt
from cribopt._charts import style
from cribopt._rules.variant import SIX_CARD
from cribopt._stats import stored
from cribopt._stats.findings import Statistics, by_columns, by_rows, finding

HAND = "5H 5S JD 4C 6H KS"
CHARTS = {
    "As dealer or pone, toss J♦ K♠ and keep 4♣ 5♥ 5♠ 6♥": lambda: cribopt.rank_discards(HAND),
    "As pone, toss J♦ and keep 4♣ 5♥ 5♠ 6♥": lambda: cribopt.rank_discards(
        HAND[:-3], players=3, role="pone", toss="4C"
    ),
    "As dealer, toss J♦ K♠": lambda: cribopt.rank_discards(HAND, score="120*-3"),
    "As pone, toss 10 K": lambda: cribopt.rank_discards(
        "A 2 3 9 10 K", score="20-120*", goal="match-points"
    ),
    "Tossing 5-5 gives your own crib most": cribopt.crib_table,
    "At 0–0 you win 56%": lambda: cribopt.win_odds("0-0"),
    "At 60–59 you win": lambda: cribopt.win_odds("60-59*", target=61),
}


@pytest.mark.parametrize("finding", CHARTS)
def test_a_chart_states_its_finding_labels_its_axes_and_fits(finding):
    figure = cribopt.plot(CHARTS[finding]())
    FigureCanvasAgg(figure).draw()
    assert figure.get_label().startswith(finding)
    assert all(axes.get_xlabel() or axes.get_ylabel() for axes in figure.axes)
    left, bottom, right, top = figure.get_tightbbox().extents
    assert min(left, bottom) >= 0
    assert right <= figure.get_figwidth() and top <= figure.get_figheight()


def test_the_bars_are_the_totals_and_your_toss_is_named():
    ranking = cribopt.rank_discards(HAND, role="pone", toss="5H 5S")
    totals = cribopt.plot(ranking).axes[0]
    assert [bar.get_width() for bar in totals.patches] == [row.total for row in ranking.pone]
    assert totals.get_yticklabels()[-1].get_text() == "yours: 5♥ 5♠"


@pytest.mark.parametrize("role", ["dealer", None])
def test_without_suits_each_toss_is_drawn_once(role):
    figure = cribopt.plot(cribopt.rank_discards("5 5 5 J J K", role=role, toss="J 5"))
    for totals in figure.axes[::3]:
        names = [label.get_text() for label in totals.get_yticklabels()]
        assert sorted(names) == ["5 5", "5 K", "J J", "J K", "yours: 5 J"]
        assert len(totals.patches) == len(names)


def stored_chart(name):
    return cribopt.plot(Statistics("", "", (), (by_rows(name, stored.read(SIX_CARD, name)),)))


def written_on(axes):
    return [text.get_text() for text in axes.texts]


@pytest.mark.parametrize(
    ("shares", "title", "legend"),
    [
        (
            (0.0, 0.15, 0.85),
            "15.0% of games end in a skunk",
            ["Plain loss: 85.0%", "Skunk: 15.0%"],
        ),
        (
            (0.01, 0.15, 0.84),
            "15.0% of games end in a skunk, and 1.0% in a double skunk",
            ["Plain loss: 84.0%", "Skunk: 15.0%", "Double skunk: 1.0%"],
        ),
        ((0.0, 0.0, 1.0), "0.0% of games end in a skunk", ["Plain loss: 100.0%"]),
    ],
)
def test_the_rate_of_skunks_in_the_title_is_that_of_the_games_drawn(shares, title, legend):
    findings = (
        finding("skunks", "The win table's", 0.12, "share"),
        finding("skunks_played", "In play", 1 - shares[-1], "share"),
    )
    tables = (
        by_columns("losing_scores", score=(55, 85, 115), share=shares, skunk=(2, 1, 0)),
        by_columns("game_lengths", deals=[9], games=[100], share=[1.0]),
    )
    figure = cribopt.plot(Statistics("games", "", findings, tables))
    assert figure.get_label() == title
    assert written_on(figure.axes[0].get_legend()) == legend


def test_a_titles_figures_are_on_its_bars():
    sources = stored_chart("hand_sources")
    assert sources.get_label() == "Fifteens make 2.61 of a hand's 4.77 points"
    assert written_on(sources.axes[0])[0] == "2.61"

    costs = {"role": ("dealer", "pone"), "cost": (0.36, 0.28), "worse_toss": (0.4, 0.3)}
    table = by_columns("shortcuts", looks_at=["hand"] * 2, **costs)
    shortcuts = cribopt.plot(Statistics("discards", "", (), (table,)))
    assert shortcuts.get_label().endswith("the dealer 0.36 points, and pone 0.28")
    assert written_on(shortcuts.axes[0]) == ["0.36 as dealer", "0.28 as pone"]


def test_tips_that_are_mostly_wrong_come_last_and_are_said_to_fail():
    figure = stored_chart("tips")
    assert figure.get_label() == "Of 5 folk tips, 3 hold and 2 fail as rules"
    verdicts = written_on(figure.axes[0])
    assert verdicts[-3:] == ["76%: holds", "34%: fails as a rule", "30%: fails as a rule"]


def test_the_board_marks_your_score_across_and_theirs_up():
    board = cribopt.plot(cribopt.win_odds("98*-104")).axes[0]
    assert board.get_xlabel() == "Your score"
    assert board.lines[-1].get_xydata().tolist() == [[98, 104]]


@pytest.mark.parametrize(
    ("name", "start"), [("a.png", b"\x89PNG"), ("a.SVG", b"<?xml"), ("a.pdf", b"%PDF")]
)
def test_saved_bytes_repeat_whatever_the_users_settings(tmp_path, name, start):
    odds = cribopt.win_odds("98*-104")
    cribopt.plot(odds, tmp_path / name)
    first = (tmp_path / name).read_bytes()
    with matplotlib.rc_context({"font.size": 30, "axes.facecolor": "black", "savefig.dpi": 10}):
        cribopt.plot(odds, tmp_path / name)
        assert matplotlib.rcParams["font.size"] == 30
    assert first.startswith(start) and first == (tmp_path / name).read_bytes()


def test_a_chart_shows_in_a_notebook_without_pyplot():
    check = (
        "import sys, cribopt; picture = cribopt.plot(cribopt.win_odds('0*-0'))._repr_png_();"
        "print(picture[1:4].decode(), 'matplotlib.pyplot' in sys.modules, 'numba' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", check], text=True) == "PNG False False\n"


def test_what_cannot_be_drawn_or_saved_is_refused(tmp_path):
    odds = cribopt.win_odds("0-0")
    for draw, remedy in [
        (lambda: cribopt.plot(cribopt.score_hand("5 5 5 J")), "rank_discards"),
        (lambda: cribopt.plot(odds, tmp_path / "a.gif"), ".png"),
        (lambda: cribopt.plot(odds, tmp_path / "missing" / "a.png"), "no folder"),
        (lambda: cribopt.plot(odds, chart="map"), "Leave out chart"),
        (lambda: cribopt.plot(cribopt.statistics("hands"), chart="pie"), "hand_sources"),
    ]:
        with pytest.raises(cribopt.CribbageError, match=remedy):
            draw()
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("other", [style.AMBER, style.SKY])
def test_neighbouring_series_differ_in_grey_print(other):
    def grey(colour):
        return sum(w * c for w, c in zip((0.299, 0.587, 0.114), to_rgb(colour), strict=True))

    assert grey(other) - grey(style.NAVY) > 0.35
    assert (style.ink_on(style.NAVY), style.ink_on(other)) == ("white", style.INK)
