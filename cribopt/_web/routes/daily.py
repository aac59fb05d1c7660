"""The daily hand's screen."""

from cribopt._coach.daily import daily_hand
from cribopt._report.daily import answer_blocks, question, setting, task, title
from cribopt._report.daily_picture import picture_of
from cribopt._rules.notation import CardsLike, parse_cards
from cribopt._rules.variant import SIX_CARD
from cribopt._web.blocks import Json, as_json


def daily(
    date: str, toss: CardsLike | None = None, explain: bool = False, cards: CardsLike | None = None
) -> Json:
    """The `date` is the browser's, since a server may be in another time zone.

    There is no `verdict` without a `toss`, unless it is to `explain`. Nor is there if the answer
    was to other `cards`, which a later release has replaced.
    """
    if cards and parse_cards(cards) != daily_hand(date).cards:
        toss, explain = None, False
    hand = daily_hand(date, toss=toss, answer=explain)
    verdict = hand.answer and {
        "best": hand.answer.toss,
        "chosen": hand.yours.chosen if hand.yours else [],
        "is_right": bool(hand.yours and not hand.yours.severity),
        "blocks": as_json(answer_blocks(hand)),
    }
    return {
        "date": hand.date,
        "title": title(hand),
        "setting": setting(hand),
        "task": task(hand),
        "cards": hand.cards,
        "size": SIX_CARD.tossed,
        "link": hand.link,
        "message": f"{title(hand)}\n{question(hand)}",
        "picture": picture_of(hand),
        "verdict": verdict,
    }
