"""What only the site does: running Python in the browser, offline, and updating itself."""

import json
import sys
from base64 import b64encode
from pathlib import Path
from random import Random

import numpy as np
import pytest
from playwright.sync_api import expect

from cribopt._rules.cards import DECK
from cribopt._rules.variant import TABLES
from cribopt._web.api import answer
from tests.browsers import ask
from tests.page.phone import Phone
from tests.servers import SITE, Host

pytestmark = pytest.mark.site

EXAMPLE, ADVICE = "toss?cards=5H+5S+JD+4C+6H+KS", "+22.22 points"
EVERY_TABLE = pytest.mark.parametrize("table", TABLES, ids=lambda table: table.title)


def figures(value, path=""):
    """Every leaf of some JSON, by its path."""
    if not isinstance(value, dict | list):
        return {path: value}
    items = value.items() if isinstance(value, dict) else enumerate(value)
    return {at: leaf for key, item in items for at, leaf in figures(item, f"{path}/{key}").items()}


def agree(phone, route, arguments, within):
    here = json.loads(answer(route, json.dumps(arguments)).text)
    assert figures(phone.ask(route, arguments)) == pytest.approx(figures(here), abs=within)


@EVERY_TABLE
def test_exact_answers_are_the_command_s(phone, table):
    random, _ = Random(14), phone.open()
    for _ in range(15):
        cards = random.sample(DECK, 6)
        score = random.sample(range(table.target), table.side_count)
        agree(phone, "discard", {"cards": cards[: table.dealt], **table.options}, 1e-9)
        agree(phone, "score", {"hand": cards[: table.kept + 1], "variant": table.name}, 0)
        agree(phone, "odds", {"score": score, **table.options}, 1e-6)
    agree(phone, "table", table.options, 0)


@pytest.mark.parametrize("encoding", ["utf-16", "cp1252"])
def test_text_is_decoded_as_the_command_decodes_it(phone, encoding):
    sample = (Path(__file__).parents[1] / "cases/deals.csv").read_text("utf-8")
    content = b64encode(sample.encode(encoding)).decode()
    agree(phone.open(), "deals", {"content": content, "table": "six-card"}, 0)


def largest_gap(phone, route, asked, read):
    """The most that the browser and this process differ in what is `read` of an answer."""
    here, there = (figures(read(each)) for each in (ask(route, **asked), phone.ask(route, asked)))
    # Rounding now and then draws one other hidden hand. An overflow would spoil them all.
    assert there == pytest.approx(here, abs=0.02)
    return max(abs(there[at] - each) for at, each in here.items() if isinstance(each, float))


def by_choice(rows):
    names = ("total", "value", "win", "match_points", "error")
    return {str(row.get("card") or row["toss"]): [row.get(name) for name in names] for row in rows}


@EVERY_TABLE
def test_tosses_and_cards_are_the_command_s(phone, table):
    random, gaps, _ = Random(15), [], phone.open()
    for need in (None, 40, 5):
        setting = table.options | {"score": need and [table.target - need] * table.side_count}
        asked = setting | {"cards": random.sample(DECK, table.dealt), "seat": 0}
        gaps.append(largest_gap(phone, "discard", asked, lambda each: by_choice(each["pone"])))
        *keep, starter, lead = random.sample(DECK, table.kept + 2)
        asked = setting | {"keep": keep, "starter": starter, "played": [lead], "seat": 1}
        gaps.append(largest_gap(phone, "peg", asked, lambda each: by_choice(each["plays"])))
    assert np.median(gaps) < 1e-5


@EVERY_TABLE
def test_grades_are_the_command_s(phone, table):
    score = "-".join([str(table.target - 25)] * table.side_count)
    terms = {"table": table.title, "seed": 4, "against": "greedy", "score": score}
    step = ask("game", **terms)
    while not step["rows"]:
        move = {"action": "advance"}
        if asked := step["question"]:
            move = {"action": "answer", "answer": " ".join(asked["legal"][: asked["size"]])}
        step = ask("game", **terms, choices=step["choices"], **move)
    scored = step["rows"][0]
    plain = {name: cell for name, cell in scored.items() if "score" not in name}
    assert len(plain) < len(scored)
    asked = {"rows": [scored, plain]}
    gap = largest_gap(phone.open(), "grade", asked, lambda each: [*map(json.loads, each["grades"])])
    assert gap < 0.01


def test_a_first_visit_is_small_and_a_failed_download_can_be_tried_again(context):
    with Host(SITE) as host:
        host.failing = "numpy"
        phone = Phone(context.new_page(), host.address).open()
        phone.enter("5H 5S JD 4C 6H KS")
        phone.sees("could not be fetched")
        host.failing = None
        phone.tap("Try again")
        phone.sees(ADVICE)
        phone.open("progress").sees("works here with no network, except at five-card")
        assert sum(size for _, size in host.sent) < 20e6
        assert not any("five-card" in path for path, _ in host.sent)
        phone.open("toss?table=five-card&cards=5H+5S+JD+4C+6H").sees("As dealer")
        checks = context.new_cdp_session(phone.page).send("Page.getInstallabilityErrors")
        assert {each["errorId"] for each in checks["installabilityErrors"]} <= {"in-incognito"}


def test_a_table_that_cannot_be_fetched_holds_up_no_other(context):
    with Host(SITE) as host:
        phone = Phone(context.new_page(), host.address).open(EXAMPLE)
        phone.sees(ADVICE)
        phone.page.evaluate("() => { globalThis.fetch = () => new Promise(() => {}); }")
        phone.page.goto(f"{host.address}#/toss?table=doubles&cards=5H+5S+JD+4C+6H")
        phone.sees("Fetching")
        phone.open(EXAMPLE).sees(ADVICE)


def test_caches_that_were_cleared_are_filled_again(context):
    with Host(SITE) as host:
        phone = Phone(context.new_page(), host.address)
        phone.keep_for_offline()
        phone.page.evaluate(
            "async () => { for (const c of await caches.keys()) await caches.delete(c); }"
        )
        phone.page.reload()
        phone.open("progress").sees("works here with no network")
    context.set_offline(True)
    phone.open(EXAMPLE).page.reload()
    phone.sees(ADVICE)


def test_with_webassembly_off_it_says_so_and_fetches_no_engine(context):
    with Host(SITE) as host:
        context.add_init_script("delete globalThis.WebAssembly")
        Phone(context.new_page(), host.address).open(EXAMPLE).sees("WebAssembly is turned off")
        assert [path for path, _ in host.sent if "/engine/" in path] == []


# Pyodide's two modules with garbage-collected types are known by what they export.
AS_ON_IOS_18 = """
const crashIfCollected = (module) => {
  const names = WebAssembly.Module.exports(module).map(({ name }) => name);
  if (names.includes("trampoline_call") || names.includes("JsvError_Check"))
    postMessage({ fault: "The tab crashed." });
  return module;
};
const { compile, Module } = WebAssembly;
WebAssembly.compile = (bytes) => compile(bytes).then(crashIfCollected);
WebAssembly.Module = new Proxy(Module, {
  construct: (_, [bytes]) => crashIfCollected(new Module(bytes)),
});
"""


def test_the_engine_starts_without_what_crashes_ios_18(context):
    worker = next(Path(SITE).glob("app-*/offline/worker.js")).read_text("utf-8") + AS_ON_IOS_18
    with Host(SITE) as host:
        page = context.new_page()
        page.route("**/worker.js", lambda r: r.fulfill(body=worker, content_type="text/javascript"))
        Phone(page, host.address).open(EXAMPLE).sees(ADVICE)
        assert "crashIfCollected" in page.workers[0].evaluate("String(WebAssembly.compile)")


def test_the_styles_need_nothing_that_safari_16_lacks():
    styles = "".join(path.read_text("utf-8") for path in Path(SITE).glob("app-*/*/*.css"))
    assert "&" not in styles and "light-dark(" not in styles
    assert styles.count("user-select") == 2 * styles.count("-webkit-user-select") > 0


def test_a_build_replaces_only_its_own_files(tmp_path, monkeypatch):
    folder = next_release(tmp_path / "next", monkeypatch)
    (folder / "CNAME").write_text("mine")
    assert (next_release(folder, monkeypatch) / "CNAME").exists()
    (folder / "service-worker.js").write_text("// The club's own.")
    with pytest.raises(SystemExit, match="holds something else"):
        next_release(folder, monkeypatch)


def next_release(folder, monkeypatch):
    """The same site, with another version and another engine."""
    monkeypatch.setattr(sys, "path", [str(Path(__file__).parents[2] / "hosting"), *sys.path])
    import build

    monkeypatch.setattr(build, "facts", lambda facts=build.facts: facts() | {"version": "99"})
    parts = json.loads(next(Path(SITE).glob("app-*/facts.json")).read_text())["parts"]
    engine = {name: Path(SITE, part["path"]).read_bytes() for name, part in parts.items()}
    build.write(build.site_files(engine | {"pyodide.mjs": engine["pyodide.mjs"] + b"\n"}), folder)
    return folder


# Whether the browser, having looked for an update, has one waiting.
UPDATED = """async () => {
  const registration = await navigator.serviceWorker.ready;
  await registration.update();
  while (registration.installing) await new Promise((resolve) => setTimeout(resolve, 100));
  return Boolean(registration.waiting);
}"""


def test_an_update_comes_whole_or_not_at_all_and_keeps_the_games(context, tmp_path, monkeypatch):
    with Host(SITE) as host:
        phone = Phone(context.new_page(), host.address)
        phone.keep_for_offline()
        phone.start_game("seat=0")
        games = phone.stored()
        host.folder, host.failing = next_release(tmp_path / "next", monkeypatch), "pyodide.js"
        assert not phone.page.evaluate(UPDATED)
        phone.open(EXAMPLE).page.reload()
        phone.sees(ADVICE)
        assert not phone.page.evaluate(UPDATED)  # Nor did the look that the reload began.
        expect(phone.button("Update")).to_have_count(0)
        host.failing = None
        phone.open("progress").sees("works here with no network")
        phone.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
        phone.sees("A new version is ready")
    context.set_offline(True)
    phone.tap("Update")
    phone.sees("Version 99")
    phone.sees("works here with no network. ")
    assert phone.open(EXAMPLE).stored() == games
    phone.sees(ADVICE)
