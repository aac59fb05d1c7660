"""The server: what it serves, to whom, and within what limits."""

import json
import re
import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from cribopt._cli.serve import for_a_phone
from cribopt._web.guard import Guard
from cribopt._web.server import PAGE
from cribopt._web.serving import addresses
from tests.servers import Server

HAND = {"cards": "5H 5S JD 4C 6H KS", "role": "pone"}


@pytest.fixture(scope="module")
def server():
    with Server() as server:
        yield server


def test_it_listens_on_loopback_and_gives_the_command_s_json(server, run):
    printed = run("discard", HAND["cards"], "--pone", "--format", "json").stdout
    assert re.fullmatch(r"http://127\.0\.0\.1:[0-9]+/", server.address)
    assert server.ask("discard", HAND) == (200, json.loads(printed))
    assert server.ask("discard", {"cards": "5H 5H"})[0] == 400


def imported_with(module):
    """A module of the page, and all that a browser fetches before it runs it."""
    found, due = set(), {module}
    while due:
        found.add(path := due.pop())
        names = re.findall(r'\b(?:from|import) "(.+?)";', path.read_text("utf-8"))
        due |= {(path.parent / name).resolve() for name in names} - found
    return found


def test_a_visit_to_any_screen_is_small(server):
    """Every file counts, but for the modules that only other screens fetch."""
    page = PAGE.resolve()
    sources = re.findall(r'=> import\("(.+?)"\)', (page / "screens.js").read_text("utf-8"))
    screens = [imported_with(page / source) for source in sources]
    later = set().union(*screens) - imported_with(page / "main.js")
    always = {path for path in page.rglob("*") if path.is_file()} - later
    facts = len(server.request("GET", "/facts.json")[1])
    largest = max(sum(path.stat().st_size for path in always | screen) for screen in screens)
    assert facts + largest < 300_000


def test_the_page_loads_nothing_from_elsewhere(server):
    files = [path for path in PAGE.rglob("*") if path.is_file()]
    names = [path.relative_to(PAGE).as_posix().removesuffix("index.html") for path in files]
    served = [server.request("GET", f"/{name}") for name in [*names, "facts.json"]]
    assert {response.status for response, _ in served} == {200}
    outside = {url for _, body in served for url in re.findall(rb"https?://[\w./-]+", body)}
    assert outside == {b"http://www.w3.org/2000/svg"}
    for response, _ in [*served, server.request("GET", "/missing")]:
        policy = response.headers["Content-Security-Policy"]
        assert "default-src 'none'" in policy and "unsafe" not in policy


@pytest.mark.parametrize("path", ["/../api.py", "/%2e%2e/api.py", "/core/", "//etc/passwd"])
def test_no_path_reaches_a_file_outside_the_page(server, path):
    assert server.request("GET", path)[0].status == 404


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "example.com"},
        {"Host": "localhost.example.com"},
        {"Host": "example.com@localhost"},
        {"Host": "192.0.2.7"},
        {"Origin": "http://example.com"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
    ],
)
def test_another_site_is_refused(server, headers):
    status, reply = server.ask("discard", HAND, **headers)
    assert (status, list(reply)) == (403, ["error"])


def test_its_own_page_is_let_in_by_either_name(server):
    for host in (f"localhost:{server.port}", f"127.0.0.1:{server.port}"):
        assert server.ask("discard", HAND, Host=host, Origin=f"http://{host}")[0] == 200


def test_a_shared_server_answers_to_numbers_but_not_to_other_names():
    guard = Guard(None, "0.0.0.0")
    hosts = ("192.168.1.7:2929", "[fd00::7]:2929", "example.com:2929", "", "[")
    assert [guard._is_ours(host) for host in hosts] == [True, True, False, False, False]


def test_a_long_body_is_refused_before_it_is_sent(server):
    response, body = server.request("POST", "/api/discard", **{"Content-Length": str(10**9)})
    assert response.status == 413 and b"64 kB" in body
    assert server.request("POST", "/api/discard", iter([b" " * 70_000]))[0].status == 413


def test_unknown_routes_and_methods_get_json(server):
    for method, path, status in (("POST", "/api/solve", 404), ("GET", "/api/discard", 405)):
        response, body = server.request(method, path)
        assert (response.status, list(json.loads(body))) == (status, ["error"])


def test_twenty_clients_at_once_get_the_answers_of_one(server):
    hands = [f"{low} {high} 4 6 Q K" for low in "A235" for high in "789TJ"]
    questions = [
        question
        for cards in hands
        for question in (
            ("discard", {"cards": cards}),
            ("peg", {"keep": cards.split()[:4], "role": "pone"}),
        )
    ]
    with ThreadPoolExecutor(20) as clients:
        together = list(clients.map(lambda question: server.ask(*question), questions))
    assert together == [server.ask(*question) for question in questions]
    assert {status for status, _ in together} == {200}


def test_a_port_in_use_is_refused(refused):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert "is in use" in refused("serve", "--no-browser", "--port", taken.getsockname()[1])


def test_a_phone_gets_an_address_and_a_code():
    assert addresses("0.0.0.0", 80)[0] == "http://127.0.0.1:80/"
    assert addresses("fd00::7", 80) == ["http://[fd00::7]:80/"]
    first, *code = for_a_phone(["http://192.168.1.7:2929/"]).splitlines()
    assert first.endswith("open http://192.168.1.7:2929/")
    assert len(code) > 10 and set("".join(code)) <= set(" █▀▄")


def test_no_other_command_loads_the_server():
    code = (
        "import sys; from cribopt._cli.main import cli\n"
        "try: cli.main(['--help'])\n"
        "finally: assert not {'starlette', 'uvicorn', 'cribopt._web'} & set(sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", code], capture_output=True).returncode == 0
