"""What a person does with the page, in their own terms."""

import shutil
from contextlib import contextmanager

from playwright.sync_api import expect, sync_playwright

QUIET = ("gpu", "quic", "background-networking", "component-update", "sync")
SUITS = {"C": "clubs", "D": "diamonds", "H": "hearts", "S": "spades"}


@contextmanager
def chromium():
    path = shutil.which("chromium")
    assert path, "Install Chromium to drive the page."
    with sync_playwright() as playwright:
        flags = [f"--disable-{name}" for name in QUIET]
        yield playwright.chromium.launch(executable_path=path, args=flags)


class Phone:
    def __init__(self, page, address):
        self.page, self.address = page, address

    def open(self, place=""):
        self.page.goto(f"{self.address}{place and '#/'}{place}")
        self.settle()
        return self

    def keep_for_offline(self):
        """A first visit to the site, which ends with every table fetched."""
        self.open("progress").page.get_by_role("button", name="Fetch other tables").click()
        self.sees("works here with no network. ")

    def settle(self):
        expect(self.page.locator(".screen")).to_be_attached()
        self.page.wait_for_timeout(150)
        expect(self.page.locator("[aria-busy=true], .waiting, .grading")).to_have_count(0)

    def wait_for_grading(self):
        """Each deal has its own time limit, since a slow machine takes minutes over a log."""
        progress = self.page.locator(".grading label")
        expect(progress).to_be_visible()
        while said := progress.all_text_contents():
            expect(progress.filter(has_text=said[0])).to_have_count(0)

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def tap(self, *names):
        for name in names:
            self.button(name).tap()

    def tap_again_when(self, control, condition):
        """A double tap, whose second half lands just as the page comes to meet a condition."""
        control.scroll_into_view_if_needed()
        box = control.bounding_box()
        at = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        self.page.evaluate(TAP_WHEN % condition, at)
        control.tap()
        self.page.evaluate("() => window.secondTap")

    def follow(self, name):
        self.page.get_by_role("link", name=name).first.tap()

    def choose(self, name):
        self.page.get_by_role("radio", name=name).first.check()

    def enter(self, cards):
        for card in cards.split():
            rank = card.rstrip("CDHS").replace("T", "10")
            self.page.locator(".keys").get_by_text(rank, exact=True).tap()
            if card[-1] in SUITS:
                self.tap(SUITS[card[-1]])

    def sees(self, text):
        expect(self.page.locator("main")).to_contain_text(text)

    def cards(self, selector):
        return [card.get_attribute("aria-label") for card in self.page.locator(selector).all()]

    @property
    def playable(self):
        return self.page.locator(".felt .hand > button[aria-disabled=false]")

    def start_game(self, setting="", against="Greedy"):
        self.open(f"play?{setting}")
        self.choose(against)
        self.tap("Start the game")
        expect(self.playable.first).to_be_visible()

    def toss(self):
        is_one = "Toss one" in self.page.locator(".said").inner_text()
        for place in range(1 if is_one else 2):
            self.page.locator(".felt .hand > button").nth(place).tap()
        self.tap("Toss")

    def skip_to_a_choice(self):
        while not self.page.locator(".game:not(.under-way)").count():
            self.page.evaluate(SKIP, ["Skip", "Deal"])
            self.page.wait_for_timeout(60)

    def play_out(self):
        self.play_until(self.page.get_by_role("link", name="Review the game"))

    def play_until(self, sight):
        """Make the first legal choice each time, and skip whatever can be skipped."""
        while not sight.count():
            if self.button("Toss").count():
                self.toss()
            elif self.playable.count():
                self.playable.first.tap()
            elif self.page.get_by_role("group", name="Your count").count():
                self.tap("0")
            elif self.button("Deal").count() and not sight.count():
                self.tap("Deal")
            else:
                self.page.evaluate(SKIP, ["Skip"])
            self.page.wait_for_timeout(60)

    def stored(self, shelf="records"):
        return self.page.evaluate(READ_ALL, shelf)

    def setting(self, key):
        return self.page.evaluate(READ_SETTING, key)

    def ask(self, route, arguments):
        return self.page.evaluate(ASK, [route, arguments])

    def download(self, name):
        with self.page.expect_download() as arrival:
            self.tap(name)
        return arrival.value.path()


# The button can go while a tap is on its way, so this looks and presses in one step.
SKIP = """(names) => [...document.querySelectorAll(".game .actions button")]
  .find((button) => names.includes(button.textContent))?.click()"""
# The page makes this tap itself, so that a busy machine cannot make it late.
TAP_WHEN = """([clientX, clientY]) => void (window.secondTap = new Promise((resolve) => {
  const watcher = new MutationObserver(() => {
    if (!(%s)) return;
    watcher.disconnect();
    const touch = { clientX, clientY, bubbles: true, cancelable: true, detail: 1 };
    const under = document.elementFromPoint(clientX, clientY);
    under.dispatchEvent(new PointerEvent("pointerdown", touch));
    resolve(under.dispatchEvent(new MouseEvent("click", touch)));
  });
  watcher.observe(document.body, { subtree: true, childList: true, characterData: true });
}))"""
MODULE = '(await import(new URL("core/%s.js", document.querySelector("script").src)))'
READ_ALL = f"async (shelf) => {MODULE % 'store'}.readAll(shelf)"
READ_SETTING = f"async (key) => {MODULE % 'store'}.read('settings', key)"
ASK = f"async (question) => {MODULE % 'engine'}.ask(...question)"
