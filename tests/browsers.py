"""What a browser keeps, with the page's calls to Python and no page."""

import json
from base64 import b64encode

from cribopt._logs.finding_games import games_in
from cribopt._web.api import answer


def ask(route, **arguments):
    reply = answer(route, json.dumps(arguments))
    assert not reply.is_refusal, reply.text
    return json.loads(reply.text)


def grades_of(rows):
    return [ask("grade", rows=[row])["grades"][0] for row in rows]


class Browser:
    def __init__(self, played=()):
        self.rows, self.sources, self.names = list(played), [""] * len(played), {}

    def take(self, text, name="club.csv"):
        """Import a file, and return what the page says of it."""
        read = ask("deals", content=b64encode(text.encode()).decode(), table="six-card")
        namesakes = [source for source, title in self.names.items() if title == name]
        stored = {"rows": self.rows, "sources": self.sources, "namesakes": namesakes}
        merge = ask("merge", found=read["rows"], name=name, **stored)
        home = merge["home"] or f"import {len(self.names)}"
        self.names[home] = name
        kept = [
            (row, source)
            for line, (old, source) in enumerate(zip(self.rows, self.sources, strict=True), 1)
            for row in merge["changes"].get(str(line), [old])
        ] + [(row, home) for row in merge["added"]]
        self.rows, self.sources = [row for row, _ in kept], [source for _, source in kept]
        return " ".join(merge["said"] + read["errors"])

    def export(self):
        log = ask("export", rows=self.rows)
        return log["header"] + log["lines"]

    @property
    def games(self):
        return [(len(game.deals), game.won, game.score) for game in games_in(self.rows)]

    def progress(self):
        return ask("review", rows=self.rows, grades=grades_of(self.rows))
