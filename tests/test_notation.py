import csv
import itertools
import pickle
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cribopt import Card, CribbageError, parse_cards, rank_discards
from cribopt._rules.cards import DECK, spelled
from cribopt._rules.notation import parse_deal, pick, without
from cribopt._rules.spellings import read_spellings

CASES = list(csv.reader((Path(__file__).parent / "cases/notation.csv").open(encoding="utf-8")))[1:]
RANK_WORDS = "ace two three four five six seven eight nine ten jack queen king"
SUIT_WORDS = {"C": "clubs", "D": "diamonds", "H": "hearts", "S": "spades"}
SYMBOLS = {"C": "♣♧", "D": "♦♢", "H": "♥♡", "S": "♠♤"}
hands = st.lists(st.sampled_from(DECK), min_size=1, max_size=6, unique=True).map(tuple)


@pytest.mark.parametrize(("text", "cards"), [case[:2] for case in CASES if case[1]])
def test_each_notation_is_read(text, cards):
    assert spelled(parse_cards(text)) == cards


@pytest.mark.parametrize("text", [case[0] for case in CASES if not case[1]])
def test_each_bad_deal_is_refused(text):
    with pytest.raises(CribbageError):
        rank_discards(text, opponent="random", pegging=False)


@pytest.mark.parametrize(
    ("text", "cards"),
    [
        ("jack", "J"),  # A word, although it holds the ace of clubs.
        ("J AC K", "J AC K"),
        ("Ace-of-Spades and ten hearts", "AS TH"),
        ("fivesix", "5 6"),
        ("11 of hearts, 12♣ 13 S", "JH QC KS"),
        ("5 ♥ 5 ♠", "5H 5S"),
        ("s5d6", "5S 6D"),
        ("H11 S12D10", "JH QS TD"),
        ("♥110", "AH TH"),
        ("1S10H", "AS TH"),
        ("1S11H", "AS JH"),
        ("123456", "A 2 3 4 5 6"),
        ("H55", "5H 5"),
        ("“5H” {6S}; 7D—8C", "5H 6S 7D 8C"),
        ("\ufeff５Ｈ\u00a0６ｓ", "5H 6S"),
        ("🂡🂻🃍🃞", "AS JH QD KC"),
        ("", ""),
    ],
)
def test_precedence_settles_these(text, cards):
    assert spelled(parse_cards(text)) == cards


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("5H 5♥", "5H is given twice"),
        ("TH 10H", "10H is given twice"),
        ("5C 5D 5H 5S 5", "five 5s"),
        ("2-3-x", "ten-card"),
        ("5H KZ", "'KZ'"),
        ("1O 5S", "letter O"),
        ("²H", "'²H'"),
        ("🂬", "knight"),
        ("5? J?", "C, D, H and S"),
        ("5â™¥", "lost a suit"),
        ("11 5", "Write J, or A A"),
        ("5 13", "Write K, or A 3"),
        ("two of fives", "'fives'"),  # Not a two and the five of spades.
        ("7.0", "'7.0'"),  # Not a seven and a ten.
        ("JAC K", "'JAC'"),
        ("H110", "'AH TH' or 'AH T'"),
        ("110H", "'AH TH' or 'A TH'"),
        ("111H", "'AH JH' or 'A JH'"),
        ("5HS", "suit without a rank"),
        ("H", "suit without a rank"),
        ("H5S", "suit without a rank"),
        ("five of", "'five of'"),
        ("5H " * 1000, "longer than"),
    ],
)
def test_a_refusal_names_the_fault(text, said):
    with pytest.raises(CribbageError, match=said):
        parse_cards(text)


@pytest.mark.parametrize(
    "cards", [None, 5.5, b"5H", [None], [True], [11], [["5H"]], itertools.repeat("5H")]
)
def test_what_is_not_text_is_refused(cards):
    with pytest.raises(CribbageError):
        parse_cards(cards)


def test_any_collection_of_cards_is_read():
    assert parse_cards([Card("5H"), "10♠", 4, "J Q"]) == ("5H", "TS", "4", "J", "Q")
    assert all(type(card) is Card for card in parse_cards(iter(["5H", "6"])))


def test_a_card_survives_the_trip_to_a_worker():
    assert pickle.loads(pickle.dumps(Card("5H"))) is Card("5H")


@given(hands, st.data())
def test_every_spelling_of_a_hand_reads_back(hand, data):
    words = []
    for card in hand:
        word = RANK_WORDS.split()[card.rank - 1]
        rank = data.draw(st.sampled_from([card[0], str(card.rank)]))
        suit = data.draw(st.sampled_from(card.suit + SYMBOLS[card.suit]))
        ways = [
            rank + suit,
            suit + rank,
            f"{rank}{suit}\ufe0f",
            f"{word} of {SUIT_WORDS[card.suit]}",
        ]
        words.append(data.draw(st.sampled_from(ways)))
    text = data.draw(st.sampled_from([" ", ",", ", ", "-", " – ", "' '", "]["])).join(words)
    assert parse_cards(data.draw(st.sampled_from([text, text.lower(), text.upper()]))) == hand


@given(hands)
def test_the_quick_reader_agrees_with_the_full_one(hand):
    for cards in (hand, tuple(card[0] for card in hand[:4])):
        text = spelled(cards).replace("T", "10")
        assert parse_cards(text) == read_spellings(text) == parse_cards(text.replace(" ", ""))
        assert parse_cards(text) == cards


@settings(max_examples=300)
@given(st.text() | st.text("0123AJTxofCDHS♥🂬 ().-ßſ\n\ufe0f", max_size=14))
def test_no_text_raises_anything_but_one_line(text):
    try:
        cards, _ = parse_deal(text, 4)
    except CribbageError as error:
        assert len(str(error).splitlines()) == 1
    else:
        assert parse_cards(spelled(cards)) == cards


@pytest.mark.parametrize(
    ("text", "toss"),
    [
        ("2-5-J-K (8-9)", ("8", "9")),
        ("(2 5 J K) (8H 9).", ("8H", "9")),
        ("2 5 J K（8）", ("8",)),
        ("(2 5 J K 8 9)", None),
        ("2 5 (J K) 8 9", None),
        ("2 5 J (K 8 9)", None),
        ("(2)(5)(J)(K)(8)", None),
        ("2 5 J K 8 9 ()", None),
    ],
)
def test_parentheses_name_the_toss_only_after_four_cards(text, toss):
    assert parse_deal(text, 4) == (parse_cards(text), toss)


def test_a_pick_may_leave_out_suits_on_either_side():
    held = parse_cards("5 5S JD 4")
    assert pick("J 4C", held) == ("JD", "4")
    assert pick("5 5H", held) == ("5S", "5")
    assert without(held, "5S J") == ("5", "4")


@pytest.mark.parametrize(("wanted", "said"), [("JH", "hold JH"), ("J J", "another J"), ("9", "9")])
def test_a_pick_must_be_held(wanted, said):
    with pytest.raises(CribbageError, match=said):
        pick(wanted, parse_cards("5 5S JD 4"))
