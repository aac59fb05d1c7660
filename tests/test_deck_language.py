"""Reading conditions. What they mean is tested in `test_deck.py`."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cribopt import CribbageError
from cribopt._analysis.discard.seat_values import Model
from cribopt._rules.variant import SIX_CARD
from cribopt._sweep.query.conditions import (
    Comparison,
    Extreme,
    Figure,
    Joined,
    Not,
    Number,
    Ranks,
    Shape,
    Sum,
)
from cribopt._sweep.query.parser import read_condition, read_grouping

MODEL = Model(SIX_CARD)


def read(text):
    return read_condition(text, MODEL, "It")


@pytest.mark.parametrize(
    ("text", "meaning"),
    [
        ("DEALT 55jX", "dealt 5 5 J x"),
        ("toss 7-8", "toss 7 8"),
        ("toss 9-K", "toss 9 K"),
        ("keep 7-8 and dealt 2-3-9", "keep 7 8 and dealt 2 3 9"),
        ("keep 2 pairs", "keep two pairs"),
        ("keep T 10 k a", "keep 10 10 K A"),
        ("keep a pair", "keep pair"),
        ("toss a five", "toss 5"),
        ("dealt an ace", "dealt A"),
        ("toss a", "toss A"),
        ("keep 15", "keep fifteen"),
        ("dealt 3 of a kind", "dealt three of a kind"),
        ("keep run of 4", "keep run of four"),
        ("toss no ten-card", "not toss x"),
        ("keep the most points", "most keep points"),
        ("hand≥12", "hand >= 12"),
        ("peg<-.5", "peg < -0.5"),
        ("toss 5 or toss 6 and keep run", "toss 5 or (toss 6 and keep run)"),
        ("not toss 5 and keep run", "(not toss 5) and keep run"),
        ("most points+1 if toss 5-1.5 if keep x", "most keep points + 1 if toss 5 - 1.5 if keep x"),
    ],
)
def test_a_condition_is_read_as_a_player_means_it(text, meaning):
    assert str(read(text)) == meaning


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("keep doble run", "'doble' after 'keep'. Did you mean 'double run'?"),
        ("kep pair", "cannot start with 'kep'. Did you mean 'keep'?"),
        ("toss", "stops after 'toss'. Give ranks"),
        ("toss 5H", "'5H' after 'toss'. Give ranks with no suits"),
        ("dealt two 5s", "'two'"),
        ("toss a 5", "Write A if it is an ace"),
        ("keep A pair", "'pair' after 'keep A'"),
        ("keep pair of fives", "as in 'keep 5 5'"),
        ("keep 24", "Put a space between ranks"),
        ("toss 5 or 6", "'6' after 'toss 5 or'. Put dealt, keep or toss in front"),
        ("toss 5 - 8", "'-'"),
        ("dealt 3x5", "Write out each card"),
        ("keep 5x3", "Write out each card"),
        ("dealt 9-K", "For a range"),
        ("keep A-4", "For a range"),
        ("keep 5 and 5", "List ranks together"),
        ("keep 8 points", "'points >= 8'"),
        ("toss ten", "x is any ten-card"),
        ("hand = 29", "a mean over every cut"),
        ("toss 5, 8", "','"),
        ("keep no 5 6", "write 'not keep 5 6'"),
        ("toss 5 5 5", "two cards cannot hold 3 cards"),
        ("toss run", "cannot hold the shape 'run'"),
        ("toss flush", "cannot hold the shape 'flush'"),
        ("dealt 55555", "only four of a rank"),
        ("lead <= 4", "'margin'"),
        ("hand", "Compare it"),
        ("hand > 1,000", "','"),
        ("hand > 1e3", "'1e3'"),
        ("hand > ٣", "Give a number"),
        ("hand > 1001", "at most 1,000"),
        ("8 < hand < 12", "'<' after '8 < hand'"),
        ("1 < 2", "Numbers alone"),
        ("most 5", "Numbers alone"),
        ("most 1 if toss 5 or toss 6", "where the 'if' ends"),
        ("most 1 if not span < 2 + hand", "in brackets"),
        ("(toss 5", "Close the bracket"),
        ("toss 5)", "No bracket is open"),
        ("toss 5 keep pair", "Join conditions"),
        ("__import__('os')", "cannot start with '_'"),
        ("(" * 200 + "toss 5" + ")" * 200, "only 20 deep"),
        ("not " * 100 + "toss 5", "only 20 deep"),
        ("toss 5 or " * 100_000, "longer than 500"),
    ],
    ids=lambda text: text[:30],
)
def test_a_mistake_is_pointed_at_with_its_remedy(text, said):
    with pytest.raises(CribbageError) as refusal:
        read(text)
    assert said in str(refusal.value)


def test_groups_go_by_cards_a_figure_or_a_condition():
    assert read_grouping(" Toss ", MODEL) == "toss"
    assert read_grouping("toss span", MODEL) == Sum(((1, Figure("span", "toss")),))
    assert read_grouping("toss 5", MODEL) == Ranks("toss", "5")
    assert read_grouping("hand > 8", MODEL) == read("hand > 8")


def larger(conditions):
    figures = st.sampled_from([Figure("hand"), Figure("points", "toss"), Figure("span", "dealt")])
    numbers = st.builds(Number, st.sampled_from([0.5, 2.0, 10.0]), st.none() | conditions)
    signs = st.sampled_from([1, -1])
    sums = st.builds(
        lambda before, figure, after: Sum((*before, figure, *after)),
        *(
            more := st.lists(st.tuples(signs, numbers), max_size=1),
            st.tuples(signs, figures),
            more,
        ),
    )
    parts = st.lists(conditions, min_size=2, max_size=3).map(tuple)
    return (
        st.builds(Not, conditions)
        | st.builds(Joined, st.sampled_from(["and", "or"]), parts)
        | st.builds(Extreme, st.sampled_from(["most", "least"]), sums)
        | st.builds(Comparison, sums, st.sampled_from(["<", ">=", "="]), sums)
    )


HELD = st.builds(Ranks, st.just("keep"), st.text("A25TKx", min_size=1, max_size=4)) | st.builds(
    Shape, st.just("dealt"), st.sampled_from(["pair", "run", "run of four", "flush"])
)


@given(st.recursive(HELD, larger, max_leaves=5))
def test_a_printed_condition_reads_back_the_same(condition):
    assert read(str(condition)) == condition


WORDS = (
    "dealt keep toss not no and or ( ) most hand points span if a A 5 10 x 0.5 pair run of + - < ="
)


@settings(max_examples=300)
@given(st.lists(st.sampled_from(WORDS.split()), max_size=7).map(" ".join) | st.text(max_size=12))
def test_any_text_is_read_or_refused_in_one_line(text):
    try:
        condition = read(text)
    except CribbageError as refusal:
        assert len(str(refusal).splitlines()) == 1
    else:
        assert read(str(condition)) == condition
