"""The `cribopt` program, and `python -m cribopt`."""

import gc
import os
import sys

# Python's default of 700 has the collector comb through numpy many times as it loads.
_OBJECTS_BETWEEN_COLLECTIONS = 100_000


def main() -> None:
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    # Products this small gain nothing from threads, which spin on the other cores as they wait.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Everything else is imported in here, where Ctrl-C leaves no traceback.
    try:
        from cribopt._support.signals import stoppable

        with stoppable():
            from cribopt._cli.main import run

            run()
    except KeyboardInterrupt:
        raise SystemExit(130) from None
    finally:
        # Spare Python a last search of every library for garbage, unless a bot may have files open.
        if "cribopt._arena.registry" not in sys.modules:
            gc.freeze()


if __name__ == "__main__":
    main()
