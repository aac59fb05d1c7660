"""Who may use the server, and what a browser may do with its pages."""

import socket
from ipaddress import ip_address
from urllib.parse import urlsplit

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
    "require-trusted-types-for 'script'"
)
_HEADERS = {
    "Content-Security-Policy": POLICY,
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    # The browser must ask each time, or an upgrade could mix old modules with new.
    "Cache-Control": "no-cache",
}


def is_loopback(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host.lower() == "localhost"


class Guard:
    """Refuses another site's requests: by Origin, or by Host if it has pointed its name at us."""

    def __init__(self, app: ASGIApp, host: str) -> None:
        self._app, self._is_shared = app, not is_loopback(host)
        name = socket.gethostname().lower()
        self._names = {host.lower(), *[name, f"{name}.local"] * self._is_shared}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        fault = self._fault(Headers(scope=scope))
        app = JSONResponse({"error": fault}, 403) if fault else self._app
        await app(scope, receive, with_headers)

    def _fault(self, headers: Headers) -> str | None:
        host = headers.get("host", "")
        if not self._is_ours(host):
            return "That is not this server's name. Use the address that cribopt serve printed."
        if headers.get("origin", f"http://{host}").lower() != f"http://{host}".lower():
            return "Other sites may not use this server."
        return None

    def _is_ours(self, host: str) -> bool:
        try:
            name = "" if set(host) & set("@/?#") else urlsplit(f"//{host}").hostname or ""
            if is_loopback(name) or name in self._names:
                return True
            ip_address(name)  # A number cannot be pointed elsewhere.
        except ValueError:
            return False
        return self._is_shared
