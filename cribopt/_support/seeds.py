"""New seeds, and seeds made from others."""

from hashlib import sha256
from random import SystemRandom

from cribopt._support.errors import MOST_SEED, check_range


def check_seed(seed: object) -> None:
    check_range("seed", seed, 0, MOST_SEED)


def fresh_seed() -> int:
    """A seed that is short enough to type again."""
    return SystemRandom().randrange(10**9)


def derived_seed(seed: int, purpose: object) -> int:
    """A seed for one purpose, from which the first cannot be worked out."""
    return int.from_bytes(sha256(f"{seed} {purpose}".encode()).digest()[:8]) & MOST_SEED
