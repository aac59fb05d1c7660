"""The library's `statistics`. The slower topics are imported only when asked for."""

from dataclasses import replace

from cribopt._analysis.discard.seat_values import Model
from cribopt._rules.position import read_target
from cribopt._rules.variant import SIX_CARD, USUAL, variant_for
from cribopt._stats.discards import discard_statistics
from cribopt._stats.findings import Statistics, unpublished
from cribopt._stats.hands import hand_statistics
from cribopt._stats.sampling import Workers
from cribopt._support.choices import OPPONENTS
from cribopt._support.errors import CribbageError, check_choice, check_range, read_flag
from cribopt._support.parallel import check_jobs
from cribopt._support.seeds import check_seed

TOPICS = ("hands", "discards", "pegging", "games", "tips", "rules")
GAMES, FEWEST_GAMES, MOST_GAMES = 2000, 100, 1_000_000


def statistics(
    topic: str | None = None,
    *,
    opponent: str = "skilled",
    pegging: bool = True,
    games: int = GAMES,
    players: int = 2,
    variant: str = USUAL,
    target: int | None = None,
    seed: int = 0,
    jobs: int | None = None,
    scheduler: str | None = None,
    progress: bool = False,
) -> Statistics:
    """Compute a topic: "hands", "discards", "pegging", "games", "tips" or "rules". With none, a
    summary.

    `opponent` and `pegging` choose the model of "discards", as in `rank_discards`. The topic
    "games" plays `games` games to `target`. What is sampled depends on `seed`, and nothing depends
    on `jobs` or `scheduler`.
    """
    if topic is not None:
        check_choice("The topic", topic, TOPICS)
    table = variant_for(players, variant)
    model, target = Model(table, opponent, pegging), read_target(target, table)
    check_choice("opponent", opponent, OPPONENTS)
    check_seed(seed)
    check_jobs(jobs)
    if topic != "discards" and (opponent, pegging) != ("skilled", True):
        raise CribbageError(
            "--opponent and --no-pegging are for 'stats discards' only. Leave them out."
        )
    if topic != "games" and (games, target) != (GAMES, table.target):
        raise CribbageError("--games and --target are for 'stats games' only. Leave them out.")
    check_range("games", games, FEWEST_GAMES, MOST_GAMES)
    workers = Workers(jobs, scheduler, read_flag("progress", progress))
    result = _computed(topic, model, int(games), target, int(seed), workers)
    # What has been published is about six-card for two, and about hands of four cards.
    is_published = table == SIX_CARD or (topic == "hands" and table.kept == SIX_CARD.kept)
    findings = result.findings if is_published else tuple(map(unpublished, result.findings))
    return replace(result, findings=findings, **table.options)


def _computed(
    topic: str | None, model: Model, games: int, target: int, seed: int, workers: Workers
) -> Statistics:
    variant = model.variant
    if topic == "hands":
        return hand_statistics(variant.kept)
    if topic == "discards":
        return discard_statistics(model, hand_statistics(variant.kept), workers)
    if topic == "pegging":
        from cribopt._stats.pegging import pegging_statistics

        return pegging_statistics(variant)
    if topic == "games":
        from cribopt._stats.games import game_statistics

        return game_statistics(variant, games, target, seed, workers)
    if topic == "tips":
        from cribopt._stats.tips import tip_statistics

        return tip_statistics(variant, seed, workers)
    if topic == "rules":
        from cribopt._stats.toss_rules import rule_statistics

        return rule_statistics(variant, seed, workers)
    from cribopt._stats.summary import summary

    return summary(model, workers)
