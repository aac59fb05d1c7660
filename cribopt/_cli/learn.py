"""`cribopt learn`: lessons for someone who has never played, and the meaning of a word."""

import click

from cribopt._cli import options
from cribopt._cli.output import say
from cribopt._support.errors import CribbageError, one_of, quoted

_EVERY_WORD = ("words", "glossary")


@click.command("learn", short_help="Learn the game from nothing, or look up a word.")
@click.argument("wanted", nargs=-1, metavar="[LESSON]")
@options.seed(None)
def command(wanted: tuple[str, ...], seed: int | None) -> None:
    """Learn six-card cribbage by playing: seven short lessons, and then a guided game. Name a
    LESSON, or give its number, to start from there.

    \b
    1 board     The aim and the board         5 crib  The crib
    2 fifteens  Fifteens and pairs            6 play  The play
    3 runs      Runs                          7 go    The go and the show
    4 starter   The starter, flush and nobs   8 game  Your first game

    Any other word of the game gives its meaning, and `words` gives them all. At any prompt, here or
    in play and train, ask with a question mark: ? pone

    \b
    Examples:
      cribopt learn
      cribopt learn crib
      cribopt learn pone
      cribopt learn what is a go
    """
    from cribopt._coach.lessons import TITLES
    from cribopt._report.glossary import GLOSSARY, look_up, word_asked_about
    from cribopt._support.seeds import fresh_seed

    text, names = " ".join(wanted).strip().lower(), list(TITLES)
    starts = {"": 0} | {key: at for at, name in enumerate(names) for key in (name, str(at + 1))}
    if text in starts:
        from cribopt._cli.lesson_screen import run_lessons

        run_lessons(names[starts[text] :], fresh_seed() if seed is None else seed)
    elif text in _EVERY_WORD:
        say(*(word.entry for word in GLOSSARY))
    else:
        try:
            say((word_asked_about(text) or look_up(text)).entry)
        except CribbageError:
            raise CribbageError(
                f"{quoted(text)} is not a lesson, or a word of the game. "
                f"Use {one_of([*names, _EVERY_WORD[0]])}."
            ) from None
