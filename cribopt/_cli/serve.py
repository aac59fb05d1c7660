"""`cribopt serve`: the page."""

import io
from collections.abc import Sequence

import click

from cribopt._cli.output import note, write

# Fixed, since a browser keeps its games apart for each port. It is the best hand, twice.
PORT = 2929


@click.command("serve", short_help="Open cribopt in a browser, or on a phone.")
@click.option(
    "--host",
    default="127.0.0.1",
    metavar="ADDRESS",
    help="Where to listen (default: this computer alone). 0.0.0.0 lets a phone in.",
)
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=PORT,
    metavar="N",
    help=f"The port (default: {PORT}). 0 picks a free one.",
)
@click.option("--no-browser", is_flag=True, help="Do not open a browser.")
def command(host: str, port: int, no_browser: bool) -> None:
    """Serve the page: tosses, counts, pegging, a board, games, drills and your progress.

    Your games are kept in the browser, and the server keeps nothing. Ctrl-C stops it.

    \b
    Examples:
      cribopt serve
      cribopt serve --host 0.0.0.0
    """
    from cribopt._web.guard import is_loopback
    from cribopt._web.serving import addresses, listen, serve

    with listen(host, port) as listener:
        bound, port, *_ = listener.getsockname()
        found = addresses(bound, port)
        write(f"cribopt is at {found[0]}\n")
        if not is_loopback(bound):
            write(for_a_phone(found[1:] or found))
            note("Warning: anyone on this network can use this server. It has no password.")
        note("Press Ctrl-C to stop.")
        if not no_browser:
            _open_in_browser(found[0])
        serve(listener, host)


def for_a_phone(addresses: Sequence[str]) -> str:
    import segno

    code = io.StringIO()
    segno.make_qr(addresses[0]).terminal(code, compact=True, border=2)
    return f"On a phone on the same network, open {' or '.join(addresses)}\n{code.getvalue()}"


def _open_in_browser(address: str) -> None:
    import webbrowser
    from threading import Thread

    # A browser that runs in the terminal does not return until it is closed.
    Thread(target=webbrowser.open, args=(address,), daemon=True).start()
