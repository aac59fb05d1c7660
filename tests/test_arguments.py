"""The library's arguments, as they come out of a DataFrame or a settings file."""

import io
import json

import numpy as np
import pytest

import cribopt
from cribopt import CribbageError

HAND = "5H 5S JD 4C 6H KS"
PLAIN = (dict, list, str, int, float, bool, type(None))
n = np.int64


def leaves(value):
    yield value
    if isinstance(value, dict | list):
        for item in [*value, *value.values()] if isinstance(value, dict) else value:
            yield from leaves(item)


@pytest.mark.parametrize("wrong", ["False", "no", "", 2, [], np.array([True, False])], ids=repr)
@pytest.mark.parametrize(
    "call",
    [
        lambda flag: cribopt.score_hand("2H 4H 8H QH KS", crib=flag),
        lambda flag: cribopt.Game(muggins=flag),
        lambda flag: cribopt.rank_discards(HAND, pegging=flag),
        lambda flag: cribopt.crib_table(pegging=flag),
        lambda flag: cribopt.play_match("random", "random", games=2, progress=flag),
        lambda flag: cribopt.sweep(progress=flag),
        lambda flag: cribopt.statistics("hands", progress=flag),
        lambda flag: cribopt.review_log(io.StringIO(HAND), progress=flag),
    ],
)
def test_a_flag_must_be_true_or_false(call, wrong):
    with pytest.raises(CribbageError, match="True or False"):
        call(wrong)


@pytest.mark.parametrize(("flag", "total"), [(np.True_, 0), (1, 0), (0, 4), (None, 4)])
def test_a_flag_may_come_from_numpy_or_be_left_empty(flag, total):
    assert cribopt.score_hand("2H 4H 8H QH KS", crib=flag).total == total


@pytest.mark.parametrize(
    "call",
    [
        lambda: cribopt.score_hand("5H 5S JD 4C 6H", claim=n(3), crib=np.False_),
        lambda: cribopt.score_play("4 6 5", players=n(3)),
        lambda: cribopt.rank_discards(
            HAND, role=np.str_("pone"), players=n(2), score=(n(3), n(4)), target=n(61)
        ),
        lambda: cribopt.rank_plays("4 5 5 6", role="pone", score=(n(3), n(4)), target=n(61)),
        lambda: cribopt.win_odds((n(3), n(4)), target=n(61), match_points=np.array([1, 2, 2])),
        lambda: cribopt.crib_table(pegging=np.True_),
        lambda: cribopt.play_match("random", "random", games=n(2), seed=n(1), target=n(61)),
        lambda: cribopt.Game(players=n(3), seed=n(1), dealer=n(2), scores=[n(1)] * 3).events[0],
    ],
)
def test_numpy_arguments_give_plain_json(call):
    fields = call().to_dict()
    assert {type(leaf) for leaf in leaves(fields)} <= set(PLAIN)
    assert json.loads(json.dumps(fields)) == fields
