"""A store that is lost or cannot be read, and how a copy of it leaves the browser."""

import json

import pytest
from playwright.sync_api import expect

from tests.page.phone import Phone
from tests.page.test_keeping import FAILURES, STORES, plant

pytestmark = pytest.mark.page

# The connection that is open dies, unannounced.
DIE = """() => {
  const { transaction } = IDBDatabase.prototype;
  IDBDatabase.prototype.transaction = function (...given) {
    IDBDatabase.prototype.transaction = transaction;
    this.close();
    return this.transaction(...given);
  };
}"""
# As in WebKit, no other can be opened until the page is loaded again.
REFUSE = """IDBFactory.prototype.open = () => {
  const request = { error: new DOMException("", "UnknownError") };
  setTimeout(() => request.onerror());
  return request;
}; null"""
# The sheet notes each file's name, and ends as the next of `endings` says.
HOME_SCREEN = """Object.assign(navigator, { standalone: true, canShare: () => true });
window.shared = [];
navigator.share = async ({ files: [file] }) => {
  const ending = endings.shift();
  shared.push(file.name);
  if (ending) throw new DOMException("", ending);
};"""
SHEET_SHOWN = "async () => { while (!shared.length) await new Promise(requestAnimationFrame); }"


def exported(phone):
    """When the last copy was made, if one was."""
    return [value for value in phone.stored("settings") if isinstance(value, int)]


def plant_games(phone):
    store = json.loads(STORES[-1].read_text())
    store["shelves"]["settings"].pop("exported", None)
    plant(phone, store)


@pytest.fixture
def board(phone):
    phone.open("board").tap("2")
    phone.sees("2–0")
    return phone


def test_a_connection_that_dies_is_made_again(board):
    board.page.evaluate(DIE)
    board.tap("3")
    board.sees("5–0")
    expect(board.page.locator(".notices .fault")).to_have_count(0)
    board.page.reload()
    board.sees("5–0")


def test_a_move_that_finds_the_store_lost_is_carried_over_a_reload(board):
    board.page.evaluate(REFUSE)
    board.page.evaluate(DIE)
    with board.page.expect_event("load"):
        board.tap("3")
    board.sees("5–0")
    expect(board.page.locator(".notices .fault")).to_have_count(0)
    assert [len(game["moves"]) for game in board.stored()] == [2]


def test_a_carried_move_replaces_nothing_that_it_has_not_seen(board, context):
    board.page.on("dialog", lambda dialog: dialog.accept())
    board.page.evaluate(f"{FAILURES['storage is full']}; null")
    board.tap("3")
    board.sees("storage is full")
    board.page.goto("about:blank")
    other = Phone(context.new_page(), board.address)
    other.open("board").tap("4")
    other.sees("6–0")
    board.open("board").sees("6–0")


def test_a_part_is_never_exported_as_the_whole(phone):
    plant_games(phone)
    phone.page.add_init_script(REFUSE)
    phone.start_game("score=60-60&target=61")
    phone.sees("Your stored games cannot be reached")
    phone.play_out()
    phone.open("progress").sees("Progress and Export have only this tab’s")
    with phone.page.expect_download() as arrival:
        phone.tap("Export")
    assert arrival.value.suggested_filename.endswith("-this-tab-only.csv")
    assert exported(phone) == []


def test_from_the_home_screen_a_copy_counts_once_it_is_shared(phone):
    plant_games(phone)
    phone.page.add_init_script(f"{HOME_SCREEN} endings = ['AbortError', 'NotAllowedError', null]")
    phone.page.goto(f"{phone.address}#/progress")
    phone.tap("Export")
    phone.page.evaluate(SHEET_SHOWN)
    assert exported(phone) == []
    phone.tap("Export")
    phone.sees(".csv is ready")
    assert exported(phone) == []
    phone.tap("Share")
    expect(phone.button("Share")).to_have_count(0)
    assert len(exported(phone)) == 1
    assert len(phone.page.evaluate("shared")) == 3
