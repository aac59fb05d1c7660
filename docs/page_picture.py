"""Redraw the README's picture of the page: python docs/page_picture.py"""

import io
import sys
from pathlib import Path

from PIL import Image

ROOT = Path(__file__).parents[1]
sys.path.insert(0, str(ROOT))

from tests.page.phone import Phone, chromium  # noqa: E402
from tests.servers import Server  # noqa: E402

WIDTH, HEIGHT, SCALE, GAP = 360, 700, 1.5, 24
GAME = {"table": "six-card", "target": 121, "seed": 5, "against": "tips", "muggins": False}
KEEP = """async (game) =>
  (await import("./core/store.js")).update("records", game.id, () => game)"""


def played(server, choices):
    """A game in which the person takes the hint, but for every fourth choice."""
    step, turns = server.ask("game", GAME)[1], 0
    while not step["result"] and (len(step["choices"]) < choices or not step["question"]):
        at, move = GAME | {"choices": step["choices"]}, {"action": "advance"}
        if asked := step["question"]:
            turns += 1
            cards = server.ask("game", at | {"action": "hint"})[1]["cards"]
            cards = cards if turns % 4 else asked["legal"][: asked["size"]]
            move = {"action": "answer", "answer": " ".join(cards)}
        step = server.ask("game", at | move)[1]
    kept = {name: step[name] for name in ("choices", "result", "rows")}
    return kept | {"id": str(choices), "kind": "game", "title": "Against tips", "terms": GAME}


def main():
    shots = []
    with Server() as server, chromium() as browser:
        server.wait_until_warm()
        size = {"width": WIDTH, "height": HEIGHT}
        page = browser.new_page(viewport=size, device_scale_factor=SCALE, reduced_motion="reduce")
        phone = Phone(page, server.address).open()
        for choices in (55, 999):
            page.evaluate(KEEP, played(server, choices))
        for place in ("toss?cards=5H+5S+JD+4C+6H+KS&seat=1", "play?game=55", "review?game=999"):
            phone.open(place)
            shots.append(Image.open(io.BytesIO(page.screenshot())))
    step = shots[0].width + GAP
    picture = Image.new("RGBA", (len(shots) * step - GAP, shots[0].height))
    for at, shot in enumerate(shots):
        picture.paste(shot, (at * step, 0))
    picture.save(ROOT / "docs/images/page.png", optimize=True)


if __name__ == "__main__":
    main()
