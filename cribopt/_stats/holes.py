"""The holes to deal from, as the sheets import them."""

from cribopt._analysis.winning.holes import holes_to_deal_from

__all__ = ["holes_to_deal_from"]
