"""The library's `statistics`. Topics that need numba are imported only when asked for."""

from cribopt._analysis.discard.seat_values import Model
from cribopt._rules.position import TARGETS
from cribopt._stats.discards import discard_statistics
from cribopt._stats.findings import Statistics
from cribopt._stats.hands import hand_statistics
from cribopt._stats.sampling import Workers
from cribopt._support.errors import MOST_SEED, CribbageError, check_choice, check_range, read_flag
from cribopt._support.parallel import MOST_JOBS

TOPICS = ("hands", "discards", "pegging", "games", "tips")
GAMES, FEWEST_GAMES, MOST_GAMES = 2000, 100, 1_000_000


def statistics(
    topic: str | None = None,
    *,
    opponent: str = "skilled",
    pegging: bool = True,
    games: int = GAMES,
    target: int = 121,
    seed: int = 0,
    jobs: int | None = None,
    scheduler: str | None = None,
    progress: bool = False,
) -> Statistics:
    """Compute a topic: "hands", "discards", "pegging", "games" or "tips". With none, a summary.

    `opponent` and `pegging` choose the model of "discards", as in `rank_discards`. The topic
    "games" plays `games` games to `target`. What is sampled depends on `seed`, and nothing depends
    on `jobs` or `scheduler`.
    """
    if topic is not None:
        check_choice("The topic", topic, TOPICS)
    model = Model(opponent, pegging)
    check_choice("target", target, TARGETS)
    check_range("seed", seed, 0, MOST_SEED)
    if jobs is not None:
        check_range("jobs", jobs, 1, MOST_JOBS)
    if topic != "discards" and (opponent, pegging) != ("skilled", True):
        raise CribbageError(
            "--opponent and --no-pegging are for 'stats discards' only. Leave them out."
        )
    if topic != "games" and (games, target) != (GAMES, TARGETS[0]):
        raise CribbageError("--games and --target are for 'stats games' only. Leave them out.")
    check_range("games", games, FEWEST_GAMES, MOST_GAMES)
    workers = Workers(jobs, scheduler, read_flag("progress", progress))

    if topic == "hands":
        return hand_statistics()
    if topic == "discards":
        return discard_statistics(model, hand_statistics(), workers)
    if topic == "pegging":
        from cribopt._stats.pegging import pegging_statistics

        return pegging_statistics(workers)
    if topic == "games":
        from cribopt._stats.games import game_statistics

        return game_statistics(int(games), int(target), int(seed), workers)
    if topic == "tips":
        from cribopt._stats.tips import tip_statistics

        return tip_statistics(int(seed), workers)
    from cribopt._stats.summary import summary

    return summary(model, workers)
