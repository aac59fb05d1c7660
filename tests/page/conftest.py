"""The page in Chromium, on a phone's screen."""

from zlib import crc32

import pytest
from playwright.sync_api import expect

from tests.page.phone import Phone, chromium
from tests.servers import SITE, Host, Server

PATIENCE = 60_000
# The page seeds its games and drills from this, and a test that fails must fail again.
COUNT_UP_FROM = "{ let next = %d; crypto.getRandomValues = (numbers) => numbers.fill(next++); }"

expect.set_options(timeout=PATIENCE)


@pytest.fixture(scope="session")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture(scope="session")
def server():
    with Server() as server:
        server.wait_until_warm()
        yield server


@pytest.fixture
def address(request, context):
    """The server's, or that of the site in `$CRIBOPT_SITE`, whose host has since gone."""
    if not SITE:
        return request.getfixturevalue("server").address
    with Host(SITE) as host:
        first = Phone(context.new_page(), host.address)
        first.keep_for_offline()
        first.page.close()
    context.set_offline(True)
    return host.address


@pytest.fixture
def context(request, browser):
    size = {"width": 360, "height": 700}
    context = browser.new_context(viewport=size, has_touch=True, reduced_motion="reduce")
    context.set_default_timeout(PATIENCE)
    context.add_init_script(COUNT_UP_FROM % crc32(request.node.name.encode()))
    faults = []
    context.on("weberror", lambda fault: faults.append(fault.error.stack))
    context.on("console", lambda said: "Content Security" in said.text and faults.append(said.text))
    yield context
    context.close()
    assert faults == []


@pytest.fixture
def phone(context, address):
    return Phone(context.new_page(), address)
