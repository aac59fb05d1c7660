"""The page and its one function, over HTTP."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from threading import Event
from typing import Any

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route
from starlette.types import ASGIApp

from cribopt._web.api import ROUTES, Reply, answer, too_long
from cribopt._web.facts import facts
from cribopt._web.guard import Guard

PAGE = Path(__file__).with_name("page")
# Not left to the system, whose own list can be wrong on Windows.
_TYPES = {
    ".html": "text/html",
    ".css": "text/css",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
}
# Long work has threads of its own, so that it never holds up advice.
_LONG = ("deals", "export", "grade", "mistakes", "review", "roll_cards", "roll_tosses", "sheet")
_THREADS, _MOST_WAITING = {False: 4, True: 2}, {False: 200, True: 40}
_SECONDS_TO_SEND = 60


class _Queue:
    def __init__(self, is_long: bool) -> None:
        self._threads, self._room = ThreadPoolExecutor(_THREADS[is_long]), _MOST_WAITING[is_long]

    async def answer(self, route: str, request: Request) -> Reply:
        if not self._room:
            raise HTTPException(503, "The server is busy. Try again in a moment.")
        self._room -= 1
        try:
            body = await _body(route, request)
            work = asyncio.wrap_future(self._threads.submit(answer, route, body))
            # Work that nobody is waiting for any more is dropped, if it has not begun.
            leaving = asyncio.ensure_future(request.receive())
            either: list[asyncio.Future[Any]] = [work, leaving]
            await asyncio.wait(either, return_when=asyncio.FIRST_COMPLETED)
            leaving.cancel()
            if work.cancel():
                raise ClientDisconnect
            return work.result()
        finally:
            self._room += 1


async def _body(route: str, request: Request) -> bytes:
    body, longest = bytearray(), ROUTES[route].longest
    stated = request.headers.get("content-length", "")
    if stated.isdecimal() and int(stated) > longest:
        raise HTTPException(413, str(too_long(route)))
    try:
        async with asyncio.timeout(_SECONDS_TO_SEND):
            async for chunk in request.stream():
                body += chunk
                if len(body) > longest:
                    raise HTTPException(413, str(too_long(route)))
    except TimeoutError:
        raise HTTPException(408, "The request took too long to arrive.") from None
    return bytes(body)


def _constant(content: bytes, kind: str) -> Callable[[Request], Awaitable[Response]]:
    async def respond(_: Request) -> Response:
        return Response(content, media_type=kind)

    return respond


def _files() -> list[Route]:
    """Each file has a route of its own, so that no request's path reaches the disk."""
    return [
        Route(f"/{name}", _constant(path.read_bytes(), _TYPES[path.suffix]))
        for path in PAGE.rglob("*")
        if path.suffix in _TYPES
        for name in [path.relative_to(PAGE).as_posix().removesuffix("index.html")]
    ]


def make_app(host: str, is_warm: Event) -> ASGIApp:
    queues = {is_long: _Queue(is_long) for is_long in _THREADS}

    async def api(request: Request) -> Response:
        if (route := request.path_params["route"]) not in ROUTES:
            raise HTTPException(404)
        try:
            reply = await queues[route in _LONG].answer(route, request)
        except HTTPException:
            raise
        except ClientDisconnect:
            return Response(status_code=400)
        except Exception:
            logging.getLogger("uvicorn.error").exception("The route %s failed.", route)
            raise HTTPException(500, "cribopt has a fault. The terminal has the details.") from None
        return Response(reply.text, 400 if reply.is_refusal else 200, media_type="application/json")

    async def status(_: Request) -> Response:
        return JSONResponse({"is_warm": is_warm.is_set()})

    async def refuse(_: Request, error: Exception) -> Response:
        assert isinstance(error, HTTPException)
        return JSONResponse({"error": error.detail}, error.status_code, error.headers)

    routes = [
        Route("/api/{route}", api, methods=["POST"]),
        Route("/status", status),
        Route("/facts.json", _constant(bytes(JSONResponse(facts()).body), "application/json")),
        *_files(),
    ]
    return Guard(Starlette(routes=routes, exception_handlers={HTTPException: refuse}), host)
