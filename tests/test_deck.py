"""Questions about every deal, against plain loops and combinatorics."""

import csv
import json
import pickle
import random
from collections import Counter
from functools import cache
from itertools import combinations, product
from math import comb, floor

import numpy as np
import pandas as pd
import pytest
from matplotlib.backends.backend_agg import FigureCanvasAgg

import cribopt
from cribopt import CribbageError, query_deck, rank_discards
from cribopt._analysis.discard.seat_values import Model
from cribopt._report.deck import folded
from cribopt._report.deck_words import one_in, share_of
from cribopt._rules import show
from cribopt._rules.cards import DECK, RANK_LETTERS
from cribopt._rules.variant import SIX_CARD, TABLES
from cribopt._sweep.chunk import Chunk
from cribopt._sweep.classes import every_chair
from cribopt._sweep.query.evaluation import Evaluation
from cribopt._sweep.query.games import deals_a_game, games_lost
from cribopt._sweep.query.parser import read_condition

CLOSE = 1e-9
EVERY_TABLE = pytest.mark.parametrize("table", TABLES, ids=lambda table: table.title)


def points(cards):
    items = show.combinations(cards)
    return sum(item.points for item in items if item.kind != "flush" or len(cards) > 2)


def span(cards):
    return max(card.rank for card in cards) - min(card.rank for card in cards)


def alike(cards):
    return [*sorted(Counter(card.rank for card in cards).values(), reverse=True), 0]


def longest_suit(cards):
    return max(Counter(card.suit for card in cards).values())


def has_run(cards, length):
    return any(show.is_run(some) for some in combinations(cards, length))


def has_ranks(cards, letters):
    """By trying every way to give each letter a card."""
    fits = [[c for c in cards if c[0] == one or (one, c.value) == ("x", 10)] for one in letters]
    return any(len(set(some)) == len(letters) for some in product(*fits))


HOLDS = {
    "pair": lambda cards: alike(cards)[0] >= 2,
    "two pairs": lambda cards: alike(cards)[1] >= 2,
    "three of a kind": lambda cards: alike(cards)[0] >= 3,
    "four of a kind": lambda cards: alike(cards)[0] == 4,
    "fifteen": lambda cards: any(show.fifteens(cards)),
    "touching": lambda cards: any(span(two) == 1 for two in combinations(cards, 2)),
    "run": lambda cards: has_run(cards, 3),
    "run of four": lambda cards: has_run(cards, 4),
    "run of five": lambda cards: has_run(cards, 5),
    "double run": lambda cards: any(
        alike(four)[:2] == [2, 1] and span(four) == 2 for four in combinations(cards, 4)
    ),
    "suited": lambda cards: longest_suit(cards) == len(cards),
    "jack": lambda cards: has_ranks(cards, "J"),
    **{
        " ".join(letters): lambda cards, letters=letters: has_ranks(cards, letters)
        for letters in ("5", "55", "x", "xx", "Jx", "5x", "A4", "Txx")
    },
}
PARTS = {
    "dealt": lambda row: row.keep + row.toss,
    "keep": lambda row: row.keep,
    "toss": lambda row: row.toss,
}


def margin(row, rows):
    return row.total - max(other.total for other in rows if other is not row)


def most(figure):
    return lambda row, rows: figure(row) >= max(map(figure, rows)) - CLOSE


ATOMS = {
    **{
        f"{subject} {name}": lambda row, _, part=part, holds=holds: holds(part(row))
        for (subject, part), (name, holds) in product(PARTS.items(), HOLDS.items())
    },
    "keep flush": lambda row, _: longest_suit(row.keep) == len(row.keep),
    "dealt flush": lambda row, _: longest_suit(row.keep + row.toss) >= len(row.keep),
    "toss no 5": lambda row, _: not has_ranks(row.toss, "5"),
    "hand >= 7": lambda row, _: row.hand >= 7 - CLOSE,
    "hand + peg > crib + 2.5": lambda row, _: row.hand + row.peg > row.crib + 2.5,
    "total < 3": lambda row, _: row.total < 3,
    "margin > -1": lambda row, rows: margin(row, rows) > -1 + CLOSE,
    "margin >= 0.3": lambda row, rows: margin(row, rows) >= 0.3,
    "points = 4": lambda row, _: points(row.keep) == 4,
    "toss points != 0": lambda row, _: points(row.toss) != 0,
    "toss span <= 2": lambda row, _: span(row.toss) <= 2,
    "9 < dealt span": lambda row, _: span(row.keep + row.toss) > 9,
    "keep most points": most(lambda row: points(row.keep)),
    "least span": most(lambda row: -span(row.keep)),
    "most hand": most(lambda row: row.hand),
    "most points - 1.5 if toss 5": most(
        lambda row: points(row.keep) - 1.5 * has_ranks(row.toss, "5")
    ),
}


def can_be_read(text, table):
    try:
        return bool(read_condition(text, Model(table), "It"))
    except CribbageError:
        return False


@EVERY_TABLE
def test_every_toss_meets_each_condition_just_when_a_plain_check_says_so(table):
    model, shuffler = Model(table), random.Random(1)
    conditions = {
        text: read_condition(text, model, "It") for text in ATOMS if can_be_read(text, table)
    }
    packs = [DECK, [card for card in DECK if card[0] in "3456"], DECK[-20:]]
    outcomes = {text: set() for text in conditions}
    special = [
        [0, 1, 2, 3, 4, 5],
        [4, 4, 4, 4, 9, 10],
        [0, 3, 9, 10, 10, 11],
        [9, 9, 10, 11, 11, 12],
    ]
    drawn = [[card.rank - 1 for card in shuffler.sample(pack, 6)] for pack in packs * 5]
    for ranks in special + drawn:
        chunk = Chunk(model, every_chair(table), np.sort(ranks[: table.dealt])[:, None])
        role = shuffler.choice(["dealer", "pone"])
        evaluation = Evaluation(chunk, chunk.means(role))
        meets = {
            t: np.broadcast_to(evaluation.meets(c), chunk.shape) for t, c in conditions.items()
        }
        for suits in (0, shuffler.randrange(chunk.shape[1])):
            cards = [DECK[at] for at in 4 * chunk.ranks[:, 0] + chunk.classes.suits[:, suits]]
            rows = rank_discards(cards, role=role, **table.options).seat(role)
            by_toss = {row.toss: row for row in rows}
            for split, toss in enumerate(combinations(cards, table.tossed)):
                for text in conditions:
                    expected = ATOMS[text](by_toss[toss], rows)
                    assert meets[text][split, suits, 0] == expected, (text, cards, toss)
                    outcomes[text].add(expected)
    assert sum(len(seen) == 2 for seen in outcomes.values()) >= 0.9 * len(conditions)


def given_for(table):
    """Few enough deals for a plain loop."""
    return "dealt 5 5 5 J J" if table.dealt == 6 else "dealt 5 5 5 J"


@cache
def plain_rankings(table, role):
    letters = given_for(table).split()[1:]
    pools = [combinations([c for c in DECK if c[0] == r], n) for r, n in Counter(letters).items()]
    deals = {frozenset((*sum(some, ()), last)) for some in product(*pools) for last in DECK}
    ordered = sorted(sorted(deal) for deal in deals if len(deal) == table.dealt)
    return [rank_discards(deal, role=role, **table.options).seat(role) for deal in ordered]


@EVERY_TABLE
@pytest.mark.parametrize("role", ["dealer", "pone"])
def test_an_answer_equals_a_plain_loop_over_every_given_deal(table, role):
    rankings = plain_rankings(table, role)
    answer = query_deck(
        "hand >= 10 and not toss J or toss x and margin < 3",
        given=given_for(table),
        by="hand",
        role=role,
        **table.options,
    ).seat(role)
    best = [
        row
        for rows in rankings
        if ((row := rows[0]).hand >= 10 - CLOSE and not has_ranks(row.toss, "J"))
        or (has_ranks(row.toss, "x") and margin(row, rows) < 3)
    ]
    assert (answer.deals, answer.matching) == (len(rankings), len(best))
    assert best and answer.share == len(best) / len(rankings)
    for name in ("hand", "crib", "peg", "total", "hand_distribution"):
        mean = np.mean([getattr(row, name) for row in best], axis=0)
        assert getattr(answer, name) == pytest.approx(mean.tolist(), abs=CLOSE)
    tossed = Counter(tuple(card[0] for card in row.toss) for row in best)
    assert {toss.ranks: toss.deals for toss in answer.tosses} == tossed
    for toss in answer.tosses:
        assert rank_discards(toss.cards, **table.options).seat(role)[0].toss == toss.toss
    given, matched = (
        Counter(str(floor(row.hand + CLOSE)) for row in rows)
        for rows in ([rows[0] for rows in rankings], best)
    )
    assert {each.group: (each.deals, each.matching) for each in answer.groups} == {
        group: (deals, matched[group]) for group, deals in given.items()
    }


@pytest.mark.parametrize("role", ["dealer", "pone"])
def test_equal_tosses_are_counted_as_discard_lists_them_whatever_the_suits(role):
    """Against random tosses and without pegging, a queen and a king are often worth the same."""
    options = {"opponent": "random", "pegging": False, "variant": "five-card", "role": role}
    pack = [card for card in DECK if card[0] in "2JQK"]
    best = [rank_discards(deal, **options).seat(role)[0] for deal in combinations(pack, 5)]
    given = " and ".join(f"dealt no {rank}" for rank in "A3456789T")
    answer = query_deck("hand > 3.5", given=given, by="toss", **options).seat(role)
    assert {each.group: each.deals for each in answer.groups} == Counter(
        " ".join(card[0] for card in row.toss) for row in best
    )
    hands = [row.hand for row in best if row.hand > 3.5 + CLOSE]
    assert (answer.matching, answer.hand) == (len(hands), pytest.approx(np.mean(hands)))


@pytest.mark.parametrize("table", TABLES[:3], ids=lambda table: table.title)
@pytest.mark.parametrize(
    "rules", [["toss 5"], ["dealt A 4"], ["toss x", "toss no 5"], ["toss 5", "keep most points"]]
)
def test_rules_narrow_the_tosses_in_order_as_a_plain_loop_does(table, rules):
    costs, blind, worths = [], [], []
    for rows in plain_rankings(table, "pone"):
        left = rows
        for rule in rules:
            left = [row for row in left if ATOMS[rule](row, left)] or left
        costs.append(left[0].behind)
        blind.append(np.mean([(row.behind == 0, row.behind) for row in left], axis=0))
        worths += [left[0].total - row.total for row in rows if row not in left][:1]
    given = given_for(table)
    rule = query_deck(given=given, rule=rules, role="pone", **table.options).pone.rule
    assert (rule.right, rule.cost) == pytest.approx((np.mean(np.equal(costs, 0)), np.mean(costs)))
    assert (rule.right_at_random, rule.cost_at_random) == pytest.approx(np.mean(blind, axis=0))
    assert rule.applies == pytest.approx(len(worths) / len(costs))
    assert rule.worth == (pytest.approx(np.mean(worths)) if worths else None)
    assert max((each.cost for each in rule.worst), default=0) == pytest.approx(max(costs))
    for each in rule.worst:
        ranking = rank_discards(each.cards, role="pone", **table.options)
        assert ranking.find("pone", each.toss).behind == pytest.approx(each.cost)
        assert ranking.pone[0].toss == each.best


def with_at_least(copies, of, dealt=6):
    return sum(comb(of, held) * comb(52 - of, dealt - held) for held in range(copies, dealt + 1))


@pytest.mark.parametrize(
    ("given", "deals"),
    [
        ("dealt x x x x x x", comb(16, 6)),
        ("dealt 5 5", with_at_least(2, 4)),
        ("dealt J x x x x x", comb(16, 6) - comb(12, 6)),
        ("dealt four of a kind", 13 * comb(48, 2)),
        ("dealt 5 5 5 and dealt no x", 4 * comb(32, 3) + comb(32, 2)),
        ("not (dealt pair or dealt span > 5)", 8 * 4**6),
        ("dealt suited and dealt A K", 4 * comb(11, 4)),
        ("dealt 5 and dealt no 5", 0),
    ],
)
def test_counts_equal_the_combinatorics(given, deals):
    assert query_deck(given=given, role="pone").pone.deals == deals


def test_the_whole_deck_has_its_flushes_and_the_stored_rates_of_each_toss():
    answer = query_deck(by="dealt flush", role="dealer").dealer
    assert answer.deals == answer.matching == comb(52, 6)
    assert answer.groups[1].deals == 4 * with_at_least(4, 13)
    stored = {(row.low, row.high): row.share for row in cribopt.crib_table(role="dealer").rows}
    assert {toss.ranks: toss.share for toss in answer.tosses} == pytest.approx(stored, abs=CLOSE)
    assert np.dot(answer.hand_distribution, range(30)) == pytest.approx(answer.hand)


def test_keeping_for_29_has_the_published_odds():
    """Wikipedia's 1 in 216,580, which has the four cards always kept."""
    pone = query_deck(given="dealt 5 5 5 J", role="pone", by="keep 5 5 5 J").pone
    could = 4 * comb(47, 2) / 46  # The jack's suit, the other two cards, and the cut.
    assert comb(52, 6) / could == pytest.approx(216_580)
    assert 0.5 * could < pone.hand_distribution[29] * pone.deals <= could


@pytest.mark.parametrize("seed", range(6))
def test_given_counts_the_deals_that_the_same_condition_matches(seed):
    """`given` skips deals by their ranks alone, and a condition does not."""
    table, shuffler = TABLES[1], random.Random(seed)
    atoms = [text for text in ATOMS if can_be_read(text, table)]

    def made_up(depth):
        if not depth:
            return shuffler.choice(atoms)
        word, denial = shuffler.choice(["and", "or"]), shuffler.choice(["", "not "])
        return f"{denial}(({made_up(depth - 1)}) {word} ({made_up(depth - 1)}))"

    text, options = made_up(2), {"role": "pone", **table.options}
    assert query_deck(given=text, **options).pone.deals == query_deck(text, **options).pone.matching


def test_an_answer_does_not_depend_on_the_jobs_and_is_plain_data():
    question = {"given": "dealt 7 8 8", "rule": "most points", "by": "toss"}
    one, two = (query_deck("keep run", **question, jobs=jobs) for jobs in (1, 2))
    assert one == two == pickle.loads(pickle.dumps(one))
    assert json.loads(json.dumps(one.to_dict(), allow_nan=False)) == one.to_dict()
    assert one.to_frame().groupby("role")["matching"].sum()["pone"] == one.pone.matching


@pytest.mark.slow
def test_a_cluster_gives_the_same_answer(cluster):
    question = {"given": "dealt 7 8 8", "rule": "most points", "role": "pone"}
    there, here = (query_deck(**question, scheduler=at).pone for at in (cluster, None))
    assert (there.deals, there.rule.cost) == (here.deals, pytest.approx(here.rule.cost))


@pytest.mark.parametrize(
    "options",
    [
        {"opponent": "random", "pegging": False},
        {"opponent": "tips"},
        {"players": 3, "seat": 1},
        {"players": 4, "seat": 2, "opponent": "random"},
    ],
)
def test_the_options_are_those_of_discard(options):
    ranks = "5555K" if "players" in options else "5555JK"
    answer = query_deck(given=f"dealt {' '.join(ranks)}", **options)
    ranking = rank_discards(answer.pone.tosses[0].cards, **options)
    assert (answer.roles, answer.method) == (ranking.roles, ranking.method)
    others = product(*([card for card in DECK if card[0] == rank] for rank in ranks[4:]))
    totals = [rank_discards([*DECK[16:20], *rest], **options).pone[0].total for rest in others]
    assert answer.pone.total == pytest.approx(np.mean(totals))
    assert (answer.pone.peg is None) == (ranking.pone[0].peg is None)


def test_a_rule_loses_games_by_how_often_its_deals_come():
    assert deals_a_game(SIX_CARD, 121) == pytest.approx(9.06, rel=0.06)  # As in sampled games.
    odds = cribopt.win_odds((0, 9))
    start = 0.5 - (odds.dealer.win + odds.pone.win) / 2
    assert games_lost(SIX_CARD, 121, 9 / deals_a_game(SIX_CARD, 121)) == pytest.approx(start)
    assert games_lost(SIX_CARD, 121, 100) <= 0.5
    pone = query_deck(given="dealt 5 5", rule="toss 5", role="pone").pone
    a_deal = pone.rule.cost * pone.deals / comb(52, 6) / 2
    assert pone.rule.games == pytest.approx(games_lost(SIX_CARD, 121, a_deal))


@pytest.mark.parametrize(("name", "read"), [("a.csv", pd.read_csv), ("a.parquet", pd.read_parquet)])
def test_a_file_has_every_toss_of_each_matching_deal(tmp_path, name, read):
    for _ in range(2):  # An earlier export is replaced.
        answer = query_deck(
            "toss x", given="dealt 5 5 5 J J", rule="toss 5", output=tmp_path / name
        )
    frame = read(tmp_path / name)
    assert frame[frame.best].groupby("role").weight.sum().to_dict() == {
        role: answer.seat(role).matching for role in answer.roles
    }
    assert (frame.allowed == frame.toss.str.contains("5")).all()
    for (cards, role), rows in list(frame.groupby(["cards", "role"]))[::5]:
        ranking = rank_discards(cards, role=role)
        assert len(set(rows.toss)) == 15
        for row in rows.itertuples():
            value = ranking.find(role, row.toss)
            assert (row.keep, row.best) == (" ".join(value.keep), value is ranking.seat(role)[0])
            for column in ("hand", "crib", "peg", "total", "behind"):
                assert getattr(row, column) == pytest.approx(getattr(value, column), abs=CLOSE)
    query_deck("keep run", given="dealt 5 5 5 5", output=tmp_path / name, pegging=False, players=3)
    assert read(tmp_path / name).columns.tolist() == frame.columns.tolist()


@pytest.mark.parametrize("name", ["mine.csv", "mine.parquet"])
def test_a_users_own_file_is_never_replaced(refused, tmp_path, name):
    (tmp_path / name).write_text("cards,toss\n5H 5S JD 4C 6H KS,JD KS\n")
    assert "holds other data" in refused("deck", "-o", tmp_path / name)
    assert (tmp_path / name).read_text().startswith("cards,toss")
    refused("deck", "-o", tmp_path / "new.csv", "--jobs", 0)
    assert [path.name for path in tmp_path.iterdir()] == [name]


@pytest.mark.parametrize(
    ("words", "named"),
    [
        (["--given", "dealt 5", "--given", "dealt 6"], "given twice"),
        (["--by", "taken"], "Add a --rule"),
        (["--rule", "toss 5"] * 13, "at most 12"),
        (["--rule", "toss 5" + " or toss 6" * 30] * 2, "500 characters in all"),
        (["--rule", "toss 5", "--rule", "toss"], "Rule 2 stops after 'toss'"),
        (["--by", "hnd"], "Did you mean 'hand'?"),
        (["peg > 0", "--no-pegging"], "Leave out --no-pegging"),
        (["toss pair", "--players", 3], "one card cannot hold"),
        (["-o", "deals.txt"], ".csv or .parquet"),
        (["--crib"], "--dealer"),
        ([""], "is empty"),
    ],
)
def test_bad_questions_are_refused(refused, words, named):
    assert named in refused("deck", *words)


@pytest.mark.parametrize(
    "wrong", [{"condition": 5}, {"rule": [None]}, {"rule": 5}, {"by": ["toss"]}]
)
def test_a_condition_must_be_text(wrong):
    with pytest.raises(CribbageError, match="Give text"):
        query_deck(**wrong)


QUESTIONS = [
    ["toss", "5"],
    ["keep pair", "--by", "hand - crib - 9"],
    ["keep run", "--by", "keep", "--rule", "toss x"],
    ["--by", "toss 5", "--no-pegging"],
    ["--rule", "most points", "--rule", "toss 5"],
    ["--rule", "toss 5", "--by", "taken"],
    ["dealt K K K"],
]


@pytest.mark.parametrize("words", QUESTIONS, ids=" ".join)
def test_each_kind_of_answer_is_printed_and_drawn(run, words, monkeypatch):
    line, drawn = ["deck", "--given", "dealt 5 5 5 6", *words], []
    monkeypatch.setattr("cribopt._cli.deck.draw", lambda answer, _: drawn.append(answer))
    text, fields, rows = (run(*line, "--format", form).stdout for form in ("table", "json", "csv"))
    assert max(map(len, text.splitlines())) <= 80 and "nan" not in text
    pone = json.loads(fields)["pone"]
    assert f"{pone['deals']:,}" in text
    rows = [row for row in csv.DictReader(rows.splitlines()) if row["role"] == "pone"]
    assert sum(int(row["matching"]) for row in rows) == pone["matching"]
    figure = cribopt.plot(drawn[0])
    FigureCanvasAgg(figure).draw()
    left, bottom, right, top = figure.get_tightbbox().extents
    assert min(left, bottom, figure.get_figwidth() - right, figure.get_figheight() - top) >= 0


def test_folded_lines_name_every_toss_once():
    tosses = query_deck(given="dealt 7 8 9", role="pone").pone.tosses
    named = []
    for name, line in folded(tosses):
        first, *others = name.replace("10", "T").replace(",", "").replace(" with", "").split()
        each = {tuple(sorted((first, other), key=RANK_LETTERS.index)) for other in others}
        assert each == {toss.ranks for toss in line}
        named += each
    assert Counter(named) == Counter(toss.ranks for toss in tosses)


def test_rare_things_can_be_quoted():
    assert [one_in(odds) for odds in (377_910.2, 58.61, 2.0, 10.0, 999.7)] == [
        *("1 in 378,000", "1 in 58.6", "1 in 2", "1 in 10", "1 in 1,000")
    ]
    assert [share_of(share) for share in (0, 0.114, 0.00039, 0.99961, 1)] == [
        *("0%", "11.4%", "0.039%", "99.961%", "100%")
    ]


@pytest.mark.parametrize(
    ("rule", "said"),
    [
        ("toss 5 5", "loses 8.034 points on each. Over all play, that is about 0.0041% of games"),
        ("dealt 5", "it never forbids a toss"),
    ],
)
def test_a_rule_s_verdict_says_which_deals_it_is_over(run, rule, said):
    text = run("deck", "--rule", rule, "--dealer", "--given", "dealt 5 5 5 5").stdout
    assert said in " ".join(text.split())


@pytest.mark.parametrize("table", [(), ("--players", "3"), ("--no-pegging",)])
def test_the_printed_means_add_up_to_their_total(run, table):
    lines = run("deck", "keep 5", "--given", "dealt 5 5 6", "--pone", *table).stdout.splitlines()
    cells = next(line for line in lines if line.startswith("Pone ")).replace("−", "-").split()
    hand, *others, total = (float(cell) for cell in cells[1:] if cell != "–")
    assert others[0] < 0 and hand + sum(others) == pytest.approx(total, abs=0.021)
