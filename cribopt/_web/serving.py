"""Listening, and running the server until it is stopped."""

import errno
import socket
from ipaddress import ip_address
from threading import Event, Thread

import uvicorn

from cribopt._support.errors import CribbageError, quoted
from cribopt._web.server import make_app
from cribopt._web.warming import warm_up

_SECONDS_TO_FINISH = 2
_LOOK_SECONDS = 0.2


def listen(host: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        listener = socket.create_server((host, port), family=family, backlog=512)
    except (OSError, ValueError, TypeError) as error:
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            raise CribbageError(
                f"Port {port} is in use, perhaps by another cribopt serve. Open that, or give "
                "another --port. A browser keeps its games apart for each port."
            ) from error
        raise CribbageError(
            f"Cannot listen on {quoted(host)}, port {port}. Give an address of this computer, or "
            "0.0.0.0 for all of them, and a port above 1023."
        ) from error
    # Otherwise a reply's body waits for its headers to be acknowledged, which takes 40 ms.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def addresses(host: str, port: int) -> list[str]:
    """Where a browser finds a bound address. For a wildcard, loopback comes first."""
    hosts = [host]
    if (bound := ip_address(host)).is_unspecified:
        hosts = ["127.0.0.1" if bound.version == 4 else "::1", *_on_the_network(bound.version)]
    return [f"http://{f'[{each}]' if ':' in each else each}:{port}/" for each in hosts]


def _on_the_network(version: int) -> list[str]:
    import ifaddr

    given = (each.ip for adapter in ifaddr.get_adapters() for each in adapter.ips)
    found = (ip_address(each if isinstance(each, str) else each[0]) for each in given)
    usable = [a for a in found if a.version == version and not (a.is_loopback or a.is_link_local)]
    # Home networks are mostly 192.168, and containers' bridges 172.
    return sorted(map(str, usable), key=lambda each: (each[:4] != "192.", each[:4] == "172."))


def serve(listener: socket.socket, host: str) -> None:
    """Run until this thread is interrupted. The server has another, and leaves signals alone."""
    is_warm, has_ended = Event(), Event()
    config = uvicorn.Config(
        make_app(host, is_warm),
        lifespan="off",
        ws="none",
        log_level="warning",
        proxy_headers=False,
        server_header=False,
        timeout_graceful_shutdown=_SECONDS_TO_FINISH,
    )
    server = uvicorn.Server(config)

    def run() -> None:
        try:
            server.run([listener])
        finally:
            has_ended.set()

    Thread(target=run, daemon=True).start()
    try:
        warm_up()
        is_warm.set()
        while not has_ended.wait(_LOOK_SECONDS):  # Windows cannot interrupt a wait with no end.
            pass
    finally:
        server.should_exit = True
        has_ended.wait(_SECONDS_TO_FINISH + 1)
