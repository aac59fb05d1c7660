"""Text that looks like other cards than it means is read rightly, or refused."""

import csv
import json
import random
import re
import shlex
from collections import Counter
from itertools import product
from pathlib import Path

import pytest
from click.testing import CliRunner
from hypothesis import given, settings
from hypothesis import strategies as st

from cribopt import CribbageError, parse_cards, score_play, win_odds
from cribopt._cli.main import cli
from cribopt._rules.cards import DECK, spelled
from cribopt._rules.play import Play
from cribopt._rules.position import read_match_points
from cribopt._rules.variant import SIX_CARD

CASES = list(csv.DictReader((Path(__file__).parent / "cases/misread.csv").open(encoding="utf-8")))
WORDS = "ace two three four five six seven eight nine ten jack queen king"


# What these mean cannot be shown, so they are refused.
REFUSED = {"(152)": "a mark", "tenth": "not a card", "8 of hearts": "one card or for 4"}
ENGLISH = """
    We met at the pub on the tenth, and that was the sixth game. Dad sat and asks who acts
    first. The cat had a task; he has cast a hat, aced it, tends to tease and got the data ages
    ago. Goats cash tat, a hash, a sad tad, tents, tenths, tenses, aces, kingdoms, queenly
    jackets, sixty, ninety, often, hearth, heartache, clubhouse, spaded, dace, tact, stack,
    attack, stash, shack, jackass, eighth, fourth, seventh, offs, oft, tenace, 1st 4th 10th 21st.
"""


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["arguments"])
def test_each_known_misreading_is_now_right(run, case):
    words = [*shlex.split(case["arguments"]), "--format", "json"]
    if said := next((why for text, why in REFUSED.items() if text in case["arguments"]), None):
        assert case["may_refuse"] == "yes"
        refusal = CliRunner().invoke(cli, words)
        assert (refusal.exit_code, refusal.stdout) == (2, "")
        assert said in refusal.stderr
        return
    printed = json.loads(run(*words).stdout)
    kind, *right = case["right"].split()
    if words[0] == "odds":
        assert printed == win_odds(right[0]).to_dict()
    elif words[0] == "discard":
        assert printed["cards"] == right
    elif kind == "advice":
        assert (printed["count"], {play["card"] for play in printed["plays"]}) == (0, {"4", "J"})
    elif words[0] == "peg":
        assert printed["plays"][0]["card"] == kind
    else:
        points = [int(word) for word in right if word.isdigit()]
        assert printed[kind] == (points[0] if kind == "total" else points)


def is_refused(read, text):
    try:
        read(text)
    except CribbageError:
        return True
    return False


def test_no_english_word_is_read_as_cards():
    rng = random.Random(2)
    words = sorted(set(re.findall(r"\w+", ENGLISH.lower())) - {"a", "and"})
    for word in words:
        for _ in range(6):
            cards = [card[: rng.choice([1, 2])] for card in rng.sample(DECK, rng.randint(0, 3))]
            cards.insert(rng.randint(0, len(cards)), rng.choice([word, word.title()]))
            text = rng.choice([" ", ", ", "-"]).join(cards)
            assert is_refused(parse_cards, text) and is_refused(score_play, text), text


def test_a_spelt_rank_runs_into_no_letter():
    for word, letter in product(WORDS.split(), "acdhjkqst"):
        assert is_refused(parse_cards, word + letter) and is_refused(parse_cards, letter + word)


def test_no_number_among_cards_is_read_as_more_of_them():
    rng = random.Random(3)
    for number in [*range(11, 1000), *range(1900, 2100), "7.5", "1,000", "5:30", "50%", "1990s"]:
        cards = [card[: rng.choice([1, 2])] for card in rng.sample(DECK, 2)]
        assert is_refused(parse_cards, " ".join(rng.sample([*cards, str(number)], 3))), number
        text = " ".join([*cards, rng.choice(["{}", "({})", "[{}]"]).format(number)])
        # A true count is a mark, and lays nothing.
        assert is_refused(score_play, text) or len(score_play(text).plays) == 2, text


@pytest.mark.parametrize(
    ("text", "cards"),
    [
        ("♠AK5♥Q3♦7", "AS KS 5S QH 3H 7D"),
        ("♠ A K 5 ♥ Q 3 ♦ 7", "AS KS 5S QH 3H 7D"),
        ("♠ 1098 ♥ 32 ♦ A", "TS 9S 8S 3H 2H AD"),
        ("2 4 6 8H", "2 4 6 8H"),
        ("5 5 5 jack of hearts", "5 5 5 JH"),
        ("5 6 7 and a 9 of hearts", "5 6 7 9H"),
        (["2", "4", "8 of hearts"], "2 4 8H"),
        ("AsKs", "AS KS"),
        ("akqj", "A K Q J"),
        ("AT 55 46", "A T 5 5 4 6"),
        ("5567 8", "5 5 6 7 8"),
    ],
)
def test_cards_that_can_be_shown_are_read(text, cards):
    assert spelled(parse_cards(text)) == cards


@pytest.mark.parametrize(
    "text",
    [
        *("2-4-6-8 hearts", "2, 4, 6 and 8 of hearts", "2 4 6 8 (♥)", "2468H", "K K 4 5 of clubs"),
        *("AK5♠ Q3♥ 7♦", "SAK5 HQ3 D7", "♠A K 5 ♥Q 3", "♠123"),
    ],
)
def test_a_suit_that_could_be_a_groups_is_refused(text):
    with pytest.raises(CribbageError, match="could be for one card or for"):
        parse_cards(text)


@pytest.mark.parametrize(
    "text",
    ["7 8! 9", "7? 8?! (15-2)!! 9!?", "7♥? 8 15-2? 9♠ ?", "7, 8?, 9!", "7-8?-9", "7 8 9 ! ??"],
)
def test_a_comment_on_a_card_changes_nothing(text):
    assert score_play(text).totals == (3, 2)


@pytest.mark.parametrize("text", ["7 ? 9", "7?9", "78? 9", "? 8"])
def test_a_forgotten_card_is_not_passed_over(text):
    with pytest.raises(CribbageError, match=r"\?"):
        score_play(text)


@pytest.mark.parametrize(
    ("text", "cards"),
    [
        ("three 7’s and two 4’s", "7 7 7 4 4"),
        ("two fives", "5 5"),
        ("2 7's, 3 sixes", "7 7 6 6 6"),
        ("two As and two 10s", "A A T T"),
        ("two sixes two aces one 9", "6 6 A A 9"),
        ("a pair of kings, a five and an ace", "K K 5 A"),
        ("A five, a six, a 7 and a jack of hearts", "5 6 7 JH"),
        ("a 5, a 6, a 7, a J", "5 6 7 J"),
        ("5 5 5 J with a 5H", "5 5 5 J 5H"),
        ("5 5 5 J with five of hearts", "5 5 5 J 5H"),
        ("a jack with two fives", "J 5 5"),
        ("two 8's 5h 6d", "8 8 5H 6D"),
        ("3 fives 1 jack", "5 5 5 J"),
        ("7 7 8 + a 9", "7 7 8 9"),
        # These only look like prose.
        ("1 2 3 4 and 5", "A 2 3 4 5"),
        ("2-3-4-5s", "2 3 4 5S"),
        ("a + 2 + 3", "A 2 3"),
        ("a 2 3 4 5", "A 2 3 4 5"),
        ("A 2 3 4 and 5", "A 2 3 4 5"),
        ("5 5 J and A 4", "5 5 J A 4"),
        ("5 5 j k, a 4", "5 5 J K A 4"),
        ("5 5 5 j and a", "5 5 5 J A"),
        ("3 7S 2 4S", "3 7S 2 4S"),
        ("2 8s 5h 6d", "2 8S 5H 6D"),
        ("5 2 js 6 7", "5 2 JS 6 7"),
        ("3 3 3 4 5s", "3 3 3 4 5S"),
        ("two three four five", "2 3 4 5"),
    ],
)
def test_prose_with_one_reading_is_read(text, cards):
    assert spelled(parse_cards(text)) == cards


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("3 7s 2 4s", "'3 7s' could be several"),
        ("2 8s 6 6 A", "'2 8s' could be several"),
        ("two 8s 5h 6d", "'two 8s' could be several"),
        ("TWO 8S TWO 6S A", "could be several"),
        ("two 8 two 6 A", "'two 8' could be several"),
        ("ace two three 8s", "'three 8s' could be several"),
        ("A 10 & three 4s", "Write '10' or 'A, 10'"),
        ("a 2 3 4 and 5", "an ace and another"),
        ("a 5, 6, 7, 8", "an ace and another"),
        ("5 5 J AND A 4", "an ace and another"),
        ("a 2 of hearts 3 of spades", "an ace and another"),
        ("2-5s 2-10s", "could be several"),
        ("three 5s 1 9", "an ace and another"),
        ("7 8 plus 2 9", "points or a card"),
        ("7 8 with 2 9", "points or a card"),
        ("7 8 plus two", "points or a card"),
        ("6 7 8 with three", "points or a card"),
        ("7's and 8's", "does not say which"),
        ("five 5's", "does not say which"),
        ("two 5's of hearts", "does not say which"),
        ("two 5s of hearts", "suit without a rank"),
        ("one two three", "'one'"),
    ],
)
def test_prose_with_two_readings_is_refused(text, said):
    with pytest.raises(CribbageError, match=said):
        parse_cards(text)


@settings(max_examples=300)
@given(st.lists(st.sampled_from(DECK), min_size=4, max_size=6, unique=True), st.data())
def test_a_hand_in_a_sentence_is_never_read_as_another(hand, data):
    def one_of(*choices):
        return data.draw(st.sampled_from(choices))

    phrases = []
    for rank, copies in Counter(card.rank for card in hand).items():
        word = WORDS.split()[rank - 1]
        sign = {1: "A", 11: "J", 12: "Q", 13: "K"}.get(rank, str(rank))
        if copies == 1:
            phrases.append(f"{'an' if rank in (1, 8) else 'a'} {one_of(word, sign)}")
        else:
            plural = one_of(f"{sign}s", f"{sign}'s", word + ("es" if rank == 6 else "s"))
            phrases.append(f"{one_of(WORDS.split()[copies - 1], copies)} {plural}")
    text = one_of(", ", " and ").join(phrases[:-1]) + one_of(" and ", " & ") * (len(phrases) > 1)
    text += phrases[-1]
    try:
        cards = parse_cards(one_of(text, text[0].upper() + text[1:]))
    except CribbageError:
        return
    assert Counter(cards) == Counter(card[0] for card in hand)


@pytest.mark.parametrize(
    ("text", "cards"),
    [
        ("7 8 15 9", "7 8 9"),
        ("7 8 15 for 2, 9 24-3", "7 8 9"),
        ("7h 8d [15/2] 9c 24–3.", "7H 8D 9C"),
        ("5 5 10-2 5 15-8", "5 5 5"),
        ("7 8 '15-2' 9", "7 8 9"),
        ("K Q 9 29-1 8", "K Q 9 8"),
        # These only look like marks.
        ("5 6 10-2", "5 6 T 2"),
        ("5-5-10-2", "5 5 T 2"),
        ("7 8(15-2) 4-2", "7 8 4 2"),
        ("23 45", "2 3 4 5"),
        ("K 23", "K 2 3"),
        ("7+8+2", "7 8 2"),
    ],
)
def test_a_bare_mark_is_told_from_cards(text, cards):
    assert spelled(laid.card for laid in score_play(text).plays) == cards


@pytest.mark.parametrize(
    "text",
    [
        "7 8 16-2 9",
        "7 7 15 9",
        "7 8 15 2 9",
        "7-8 15-2 9",
        "7 8-15-2 9",
        "5 5 10-2",
        "7 8 +2 9",
        "7 8 15-2-9",
        "7 8 15+2 9",
        "7 8 15 two",
        "7 8 152 9",
        "7 8 (15 2) 9",
        "7 8 [2] 9",
        "3 3 [6-2]",
        "4 4 82 5",
        "7 (7) 8 (15) 9 243",
    ],
)
def test_a_wrong_or_doubtful_mark_is_refused(text):
    with pytest.raises(CribbageError, match="mark"):
        score_play(text)


def test_a_marked_play_is_never_read_as_another():
    rng, read = random.Random(1), 0
    for _ in range(300):
        pack, play, words = rng.sample(DECK, 8), Play.start(SIX_CARD), []
        while play.turn is not None:
            fits = play.fitting(play.unplayed(play.turn, pack[play.turn :: 2]))
            play = play.lay(fits[0]) if fits else play.go()
            words.append(fits[0][0] if fits else "go")
            if fits and (laid := play.plays[-1]).points:
                words.append(f"{laid.count}-{laid.points}")
        try:
            assert score_play(" ".join(words)).totals == play.totals
            read += 1
        except CribbageError as error:
            assert "could be cards, or a mark" in str(error)
    assert read > 250  # A lone `10-1` could be a ten and an ace.


@settings(max_examples=300)
@given(st.lists(st.sampled_from([*"aA258K-,'()+ ", "two", "8s", "'s", "and", "15", "15-2", "go"])))
def test_no_mixture_raises_anything_but_one_line(words):
    for text in ("".join(words), " ".join(words)):
        for read in (parse_cards, score_play):
            try:
                read(text)
            except CribbageError as error:
                assert len(str(error).splitlines()) == 1


@pytest.mark.parametrize("text", ["[98*-104]", "“98*-104”", '"(98*, 104)"', " ( 98＊ - 104 ) "])
def test_a_score_may_be_wrapped(text):
    assert win_odds(text) == win_odds("98*-104")
    assert read_match_points("'1/2/2'") == (1, 2, 2)


@pytest.mark.parametrize("text", ["(98-104", "98-104'", "(98)-104", "()", "98＊-104*"])
def test_a_score_that_is_half_wrapped_is_refused(text):
    with pytest.raises(CribbageError):
        win_odds(text)
