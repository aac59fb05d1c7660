"""Statistics. A topic that sweeps the deck is computed once, in one test, to keep them quick."""

import csv
import io
import itertools
import json
import pickle
import shutil
from functools import partial
from math import comb

import numpy as np
import pytest

import cribopt
from cribopt._analysis.discard.seat_values import Model
from cribopt._analysis.winning.holes import holes_to_deal_from
from cribopt._charts.stats_folder import write_statistics
from cribopt._report.document.text import as_text
from cribopt._report.stats import statistics_blocks
from cribopt._rules.cards import DECK
from cribopt._rules.game import Game
from cribopt._rules.show import combinations, show_points
from cribopt._rules.variant import SIX_CARD
from cribopt._stats import cuts, games, stored, summary, toss_rules
from cribopt._stats.advice import SUMS, compare
from cribopt._stats.findings import records
from cribopt._stats.sampling import Workers, sampled_mean, sampled_share
from cribopt._stats.tips import _toss_evidence
from cribopt._sweep.scores import score_counts
from cribopt._tables import store

STALE = "rebuild it with: cribopt solve --statistics-only"


def assert_current(result):
    for name in stored.SHIPPED[result.topic]:
        for kept, fresh in zip(stored.read(SIX_CARD, name), records(result, name), strict=True):
            expected = {
                column: pytest.approx(cell, rel=1e-3) if isinstance(cell, float) else cell
                for column, cell in fresh.items()
            }
            assert kept == expected, f"{name}.csv is stale: {STALE}"


def assert_presentable(result, folder):
    assert max(map(len, as_text(statistics_blocks(result)).splitlines())) <= 80
    json.dumps(result.to_dict(), allow_nan=False)
    write_statistics(result, folder)
    for table in result.tables:
        assert len((folder / f"{table.name}.csv").read_text().splitlines()) == len(table.rows) + 1
    assert {path.read_bytes()[:4] for path in folder.glob("*.png")} == {b"\x89PNG"}


@pytest.fixture(scope="module")
def hands():
    return cribopt.statistics("hands")


def test_hands_have_the_famous_figures(hands, tmp_path):
    assert sum(hands.hand.counts) == sum(hands.crib.counts) == 12_994_800
    assert (round(hands.hand.mean, 6), round(hands.crib.mean, 6)) == (4.769152, 4.734819)
    assert round(hands["flushless_mean"].value, 6) == 4.724915
    assert hands.impossible == (19, 25, 26, 27)
    assert hands.hand.counts[28:] == (76, 4)
    assert hands["zero_cribs"].value == 1_022_208
    assert hands.to_frame("hand_sources")["hand"].sum() == pytest.approx(hands.hand.mean)
    assert_current(hands)
    assert_presentable(hands, tmp_path)


def test_hand_counts_equal_lumettas(hands, published):
    counts = {int(row["score"]): int(row["count"]) for row in published("hand_distribution.csv")}
    assert hands.hand.counts == tuple(counts.get(score, 0) for score in range(30))


def test_a_result_survives_pickling_and_shows_in_a_notebook(hands):
    assert pickle.loads(pickle.dumps(hands)) == hands
    assert "1,022,208" in hands._repr_html_()


def test_an_unknown_finding_or_table_is_refused_with_the_choices(hands):
    with pytest.raises(cribopt.CribbageError, match="hand_mean"):
        hands["mean"]
    with pytest.raises(cribopt.CribbageError, match="hand_scores"):
        hands.to_frame("scores")


def some_deals():
    """Seeded deals, half of them from two suits and the high ranks, for flushes and jacks."""
    random = np.random.default_rng(1)
    narrow = [at for at, card in enumerate(DECK) if card.suit in "HS" and card.rank > 6]
    return np.array([random.choice(pack, 6, replace=False) for pack in [52, narrow] * 20])


@pytest.mark.parametrize("crib", [False, True])
def test_points_by_kind_agree_with_the_rules(crib):
    keeps = some_deals()[:, :4]
    points = cuts.points_by_kind(keeps, crib=crib)
    assert points[-2:].any(axis=(1, 2)).all()
    for at, starter in np.argwhere(cuts.unseen(keeps)):
        items = combinations([DECK[card] for card in keeps[at]], DECK[starter], crib=crib)
        by_kind = [sum(item.points for item in items if item.kind == kind) for kind in cuts.KINDS]
        assert points[:, at, starter].tolist() == by_kind


def test_a_tossed_card_is_never_the_starter():
    deals = some_deals()
    deals = np.vstack([deals, [[0, 1, 2, 3, 4, 5], [0, 1, 2, 3, 4, 6]]])  # Two share a keep.
    weights, expected = np.arange(1, len(deals) + 1), np.zeros(30)
    for deal, weight in zip(deals, weights, strict=True):
        for starter in set(range(52)) - set(deal):
            expected[show_points([DECK[card] for card in deal[:4]], DECK[starter])] += weight
    cards = deals.T.astype(np.uint8)
    assert score_counts(cards[:4], cards[4:], weights).tolist() == expected.tolist()


@pytest.mark.slow
def test_discards_agree_with_the_crib_table_and_are_current(tmp_path):
    result = cribopt.statistics("discards")
    scores, table = result.to_frame("played_scores"), cribopt.crib_table()
    for role in ("dealer", "pone"):
        # The distribution and the mean are counted by separate code.
        assert scores[role] @ scores["score"] == pytest.approx(result[f"{role}_hand"].value)
    assert result.to_frame("toss_rates")["share"].tolist() == pytest.approx(
        [row.share for row in table.rows], abs=1e-9
    )
    assert result["played_hand"].value == pytest.approx(8, abs=0.1)
    assert 4.5 < result["played_crib"].value < 4.9
    assert result["crib_blind_cost"].value > 5 * result["peg_blind_cost"].value > 0
    assert (result["odds_of_29"].value, result["odds_of_29_from_five"].value) == (216580, 649740)
    assert 4.77 < result["four_player_hand"].value < result["three_player_hand"].value < 8
    assert_current(result)
    assert_presentable(result, tmp_path)


@pytest.mark.slow
def test_the_summary_has_a_figure_from_each_stage_of_the_game(tmp_path):
    result = summary.summary(Model(SIX_CARD), Workers())
    assert str(result["hand_mean"]) == "4.7692"
    assert result["played_crib"].published == "about 4.5"
    assert 0.55 < result["first_dealer_wins"].value < 0.57
    assert_presentable(result, tmp_path)


@pytest.mark.slow
def test_pegging_agrees_with_the_stored_values_and_is_current(tmp_path):
    result = cribopt.statistics("pegging")
    keeps = result.to_frame("pegging_keeps").set_index("role")
    dealer, pone = keeps.loc["dealer"], keeps.loc["pone"]
    # Each seat's walk must give the same game, which needs exact card removal.
    assert dealer["kept"] @ dealer["own"] == pytest.approx(pone["kept"] @ pone["opponent"])
    assert result["pegging_edge"].value == pytest.approx(summary._pegging_edge(SIX_CARD), abs=1e-4)
    assert result.to_frame("pegging_scores")["dealer"][0] == 0  # The dealer always pegs.
    assert result.to_frame("leads").set_index("lead")["behind"].idxmax() == "5"
    assert_current(result)
    assert_presentable(result, tmp_path)


@pytest.mark.slow
def test_tips_have_their_verdicts_and_are_current(tmp_path):
    result = cribopt.statistics("tips")
    tips = result.to_frame("tips").set_index("tip")
    assert tips["survives"].tolist() == ["partly", "partly", "yes", "yes", "yes"]
    with_a_five = 1 - comb(48, 6) / comb(52, 6)
    assert tips["applies"][3] == pytest.approx(with_a_five)
    assert result["his_heels"].value == pytest.approx(2 / 13)
    assert tips["low"][4] < tips["worth"][4] < tips["high"][4]
    text = as_text(statistics_blocks(result))
    holding, failing = text.split("\n\n")[1:3]
    assert [advice in holding for advice in tips["advice"]] == [False] * 2 + [True] * 3
    assert failing.startswith("Tips that fail") and len(failing.splitlines()) == 3
    assert (
        "Overall it is right 97% of the time. It is mostly wrong only in the 2% of cases where it "
        "takes 4 points or more from the hand."
    ) in " ".join(text.split())
    assert_current(result)
    assert_presentable(result, tmp_path)


def test_a_tip_is_judged_only_where_it_can_be_both_followed_and_broken():
    values = np.array([[3, 1, 2], [1, 4, -np.inf], [5, 6, -np.inf], [2, 2.005, 0]])
    follows = np.array([[1, 1, 0], [1, 0, 0], [1, 1, 0], [1, 0, 0]], bool)
    judged = compare(values, follows, close=0.01)
    sums = dict(zip(SUMS, judged.sums.tolist(), strict=True))
    assert judged.at.tolist() == [0, 1, 3]
    assert sums["right"] == [1, 0, 1]
    assert sums["worth"] == pytest.approx([1, -3, -0.005])
    assert sums["cost"] == pytest.approx([0, 3, 0.005])
    assert sums["chance"] == pytest.approx([2 / 3, 1 / 2, 1 / 3])


def test_the_tip_about_fives_and_fifteens_matches_the_ranked_tosses(monkeypatch):
    """Over the deals of four twos and two cards of 5 or more."""
    given = "dealt 2 2 2 2 and not (dealt A or dealt 3 or dealt 4)"
    monkeypatch.setattr("cribopt._stats.tips.query_deck", partial(cribopt.query_deck, given=given))
    worths = []
    for others in itertools.combinations(DECK[16:], 2):
        sides = {True: [], False: []}
        for row in cribopt.rank_discards([*DECK[4:8], *others], role="dealer").dealer:
            values = [card.value for card in row.toss]
            sides[5 in values or sum(values) == 15].append(row.total)
        worths.append(max(sides[True]) - max(sides[False]) if all(sides.values()) else None)
    applying = np.array([worth for worth in worths if worth is not None])
    sums = _toss_evidence(SIX_CARD, "toss 5 or toss fifteen", "dealer", Workers()).sums.sum(axis=0)
    tallied = dict(zip(SUMS, sums * len(worths), strict=True))
    assert tallied["decisions"] == pytest.approx(len(applying))
    assert tallied["right"] == pytest.approx((applying >= 0).sum())
    assert applying.sum() and tallied["worth"] == pytest.approx(applying.sum())


@pytest.mark.slow
def test_the_rules_for_tossing_are_current_and_cost_what_the_deck_says(tmp_path):
    result = cribopt.statistics("rules")
    for role in ("dealer", "pone"):
        *_, last = rules = records(result, "toss_rules", role=role)
        measured = cribopt.query_deck(rule=last["rule"], role=role).seat(role).rule
        assert (last["right"], last["cost"]) == pytest.approx(
            (measured.right_at_random, measured.cost_at_random)
        )
        assert len(rules) <= 8 and result[f"{role}_cost"].value == last["cost"] < 0.15
    assert_current(result)
    assert_presentable(result, tmp_path)


def test_the_search_for_rules_finds_the_bonuses_that_made_the_values():
    random = np.random.default_rng(0)
    halves = random.integers(0, 8, (15, 2000), np.int8)
    meets = {name: random.random(halves.shape) < 0.3 for name in "abcdef"}
    total = (halves + 4 * meets["b"] - meets["e"] * 1) / 2
    sample = toss_rules.Sample(halves, (total.max(axis=0) - total).astype(np.float32), meets)
    assert toss_rules.search(sample, 4) == {"b": 4, "e": -1}


@pytest.mark.slow
def test_games_depend_on_the_seed_and_not_on_the_jobs(tmp_path):
    result = cribopt.statistics("games", games=150, seed=5, jobs=1)
    assert result == cribopt.statistics("games", games=150, seed=5, jobs=2)
    one, other = (games._play(SIX_CARD, seed, 121, range(3)).tolist() for seed in (5, 6))
    assert one != other
    assert result["game_deals"].value == pytest.approx(9.1, abs=0.4)
    assert result["dealer_points"].value == pytest.approx(16.2, abs=0.8)
    assert result.to_frame("game_lengths")["games"].sum() == 150
    assert_presentable(result, tmp_path)


def test_a_short_game_is_not_set_beside_figures_for_a_long_one(tmp_path):
    result = cribopt.statistics("games", games=100, target=61, jobs=1)
    assert not any(one.published for one in result.findings)
    assert result["game_deals"].value < 6
    assert_presentable(result, tmp_path)


def test_numpy_integers_as_arguments_give_plain_results():
    given = {"games": np.int8(100), "target": np.int64(61), "seed": np.uint8(3), "jobs": np.intp(1)}
    json.dumps(cribopt.statistics("games", **given).to_dict())


def test_a_game_is_recorded_from_the_first_dealers_side():
    game = Game(scores=(60, 119), dealer=1, packs=["AC 2C 3C 4C 6C 7C AD 2D 3D 4D 6D 7D JS"])
    game.discard("AC 2C")
    game.discard("AD 2D")  # His heels ends it.
    assert games._record(game.events, 121) == [True, 2, 60, 1, 0, 0, 0]


def test_the_holes_to_deal_from_match_the_theory_of_26():
    holes = holes_to_deal_from(SIX_CARD, 121)
    assert holes == pytest.approx([18, 44, 70, 96], abs=2)
    assert holes_to_deal_from(SIX_CARD, 61) == [hole - 60 for hole in holes[2:]]


def test_intervals_cover_the_truth_19_times_in_20():
    random = np.random.default_rng(0)
    cases = random.integers(0, 4, (1000, 200))
    totals = random.normal(1.5 * cases, np.sqrt(cases))
    means = [sampled_mean(*sample)[1] for sample in zip(totals, cases, strict=True)]
    shares = [sampled_share(hits, 200)[1] for hits in random.binomial(200, 0.12, 1000)]
    for truth, intervals in ((1.5, means), (0.12, shares)):
        assert 930 <= sum(low < truth < high for low, high in intervals) <= 970


def test_the_command_prints_hands_in_every_format(run, hands, monkeypatch):
    monkeypatch.setattr("cribopt._stats.topics.hand_statistics", lambda _kept: hands)
    printed = json.loads(run("stats", "hands", "--format", "json").stdout)
    assert printed["hand"] == {"mean": hands.hand.mean, "counts": list(hands.hand.counts)}
    assert printed["crib"]["counts"][0] == 1_022_208
    rows = list(csv.DictReader(io.StringIO(run("stats", "--format", "csv", "hands").stdout)))
    assert (rows[-1]["name"], rows[-1]["value"], rows[-1]["published"]) == ("ways_to_29", "4", "4")
    assert "| Ways to score 28 " in run("stats", "hands", "--format", "markdown").stdout
    assert "19, 25, 26 or 27" in run("stats", "HANDS").stdout


@pytest.mark.parametrize(
    ("words", "named"),
    [
        (["hand"], "'hand'"),
        ([""], "''"),
        (["hands", "--no-pegging"], "stats discards"),
        (["--opponent", "random"], "stats discards"),
        (["tips", "--games", 500], "stats games"),
        (["games", "--games", 5], "'5'"),
        (["games", "--games", 10**9], "1,000,000"),
        (["hands", "--jobs", 0], "jobs"),
        (["hands", "--out", ""], "--out"),
    ],
)
def test_bad_options_are_refused(refused, words, named):
    assert named in refused("stats", *words)


def test_a_bad_folder_is_refused_and_a_refusal_leaves_no_folder(refused, tmp_path):
    (tmp_path / "file").touch()
    assert "is a file" in refused("stats", "--out", tmp_path / "file")
    assert "no folder" in refused("stats", "--out", tmp_path / "missing" / "deeper")
    refused("stats", "nonsense", "--out", tmp_path / "new")
    assert [path.name for path in tmp_path.iterdir()] == ["file"]


def test_one_unwritable_name_stops_every_file(hands, tmp_path):
    (tmp_path / "hand_ranks.png").mkdir()
    with pytest.raises(cribopt.CribbageError, match="is a folder"):
        write_statistics(hands, tmp_path)
    assert [path.name for path in tmp_path.iterdir()] == ["hand_ranks.png"]


@pytest.mark.parametrize("contents", [None, b"", b"a,b\n1\n", b"a\n1,2\n", b"\xff\xfe"])
def test_a_missing_or_damaged_stored_table_says_how_to_rebuild(tmp_path, contents):
    shutil.copy(store.folder() / store.MANIFEST, tmp_path)
    if contents is not None:
        (tmp_path / "tips.csv").write_bytes(contents)
    with (
        store.reading_from(tmp_path),
        pytest.raises(cribopt.CribbageError, match=r"tips\.csv is .* 'cribopt solve'"),
    ):
        stored.read(SIX_CARD, "tips")


def test_a_sheet_is_refused_when_a_table_has_lost_its_last_rows(refused, tmp_path):
    copy = shutil.copytree(store.folder(), tmp_path / "data")
    lines = (copy / "leads.csv").read_bytes().splitlines(keepends=True)
    (copy / "leads.csv").write_bytes(b"".join(lines[:6]))
    with store.reading_from(copy):
        assert "leads.csv is damaged" in refused("sheet", "-o", tmp_path / "sheet.pdf")
    assert not (tmp_path / "sheet.pdf").exists()
