"""WebKit and Firefox under Selenium, since Playwright drives only its own builds of them."""

import os
import shutil
import subprocess
from contextlib import contextmanager
from pathlib import Path

from selenium import webdriver
from selenium.common.exceptions import TimeoutException
from selenium.webdriver.support.wait import WebDriverWait

PATIENCE = 180
# The narrowest window that both allow.
WINDOW = (500, 900)


def program(name):
    path = shutil.which(name)
    assert path, f"Install {name}, as .ci/run does."
    return path


def mini_browser():
    path = next(Path("/usr/lib").glob("*/webkit2gtk-4.1/MiniBrowser"), None)
    assert path, "Install webkit2gtk-driver, as .ci/run does."
    return str(path)


@contextmanager
def running(*command, **options):
    with subprocess.Popen(command, **options) as process:
        try:
            yield process
        finally:
            process.terminate()


@contextmanager
def desktop(home):
    """An environment with a screen that nobody sees, and with nothing of the user's own."""
    command = program("Xvfb"), "-displayfd", "1", "-nolisten", "tcp"
    with running(*command, stdout=subprocess.PIPE, text=True) as server:
        screen = server.stdout.readline().strip()  # It prints this once it is ready.
        env = {name: value for name, value in os.environ.items() if not name.startswith("XDG_")}
        env |= {"HOME": str(home), "DBUS_SESSION_BUS_ADDRESS": "disabled:"}
        yield env | {"DISPLAY": f":{screen}", "GDK_BACKEND": "x11"}


@contextmanager
def webkit(home):
    options = webdriver.WebKitGTKOptions()
    options.binary_location = mini_browser()
    options.add_argument("--automation")
    with desktop(home) as env:
        service = webdriver.WebKitGTKService(program("WebKitWebDriver"), env=env)
        with webdriver.WebKitGTK(options, service) as driver:
            yield driver


@contextmanager
def firefox(home):
    options = webdriver.FirefoxOptions()
    options.binary_location = program("firefox")
    options.add_argument("-headless")
    service = webdriver.FirefoxService(program("geckodriver"), env=os.environ | {"HOME": str(home)})
    with webdriver.Firefox(options, service) as driver:
        yield driver


class Tab:
    """What a person does with the page. Each step waits until it can be done."""

    def __init__(self, driver, address):
        self.driver, self.address = driver, address
        driver.set_window_size(*WINDOW)
        driver.set_script_timeout(PATIENCE)

    def until(self, script, *arguments):
        """The script's first result that is true."""
        try:
            return WebDriverWait(self.driver, PATIENCE, 0.1).until(
                lambda driver: driver.execute_script(script, *arguments)
            )
        except TimeoutException:
            shown = self.driver.execute_script("return document.body.innerText")
            raise AssertionError(f"Waited for {arguments or script}, but saw: {shown!r}") from None

    def load(self):
        self.driver.get("about:blank")
        self.driver.get(f"{self.address}#/toss")
        self.sees("What should I toss?")
        return self

    def open(self, place):
        self.driver.execute_async_script(OPEN, f"#/{place}")
        self.until("return document.querySelector('.screen')?.textContent !== 'Loading…'")
        return self

    def sees(self, text):
        self.until(
            "return document.querySelector('main')?.textContent.includes(arguments[0])", text
        )

    def find(self, selector):
        return self.until("return document.querySelector(arguments[0])", selector)

    def tap(self, *names, among="button, a, label"):
        for name in names:
            self.until(TAP, among, name)

    def download(self, name):
        """The text of the file that a button hands over."""
        self.driver.execute_script(CATCH_DOWNLOAD)
        self.tap(name)
        return self.until("return window.downloaded")


OPEN = """const [hash, done] = arguments;
if (location.hash === hash) return done();
addEventListener("hashchange", () => setTimeout(done), { once: true });
location.hash = hash;"""
# It looks and presses in one step, so that no redraw can come between.
TAP = """const [among, name] = arguments;
const control = [...document.querySelectorAll(among)].find((each) =>
  (each.getAttribute("aria-label") ?? each.textContent).startsWith(name) &&
  !each.matches(":disabled, [aria-disabled=true]"));
control?.click();
return Boolean(control);"""
# WebDriver has no way to answer a browser that asks where to save.
CATCH_DOWNLOAD = """window.downloaded = "";
HTMLAnchorElement.prototype.click = function () {
  if (!this.download) HTMLElement.prototype.click.call(this);
};
URL.createObjectURL = (file) => void file.text().then((text) => { window.downloaded = text; });"""
