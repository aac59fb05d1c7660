"""The worksheet of endgames, whose key is checked from what its problems print."""

import re

import pytest

import cribopt
from cribopt._rules.cards import pretty
from cribopt._rules.variant import TABLES

PROBLEM = r"^\*\*\d+\.\*\* (.*?): (.*?)\s*$.*?The score is (\S+): (.*?)Why"


def halves(tmp_path, **options):
    path = cribopt.write_sheet(tmp_path / "sheet.md", kind="worksheet", topic="endgame", **options)
    problems, key = path.read_text("utf-8").replace("\\", "").split("# Answer key")
    found = re.findall(PROBLEM, problems, re.MULTILINE | re.DOTALL)
    return found, re.findall(r"\*\*\d+\. (?:Toss|Lay) (.*?)\.\*\*", key)


def test_the_key_has_the_advice_for_the_printed_position_and_points_alone_lose(tmp_path):
    problems, answers = halves(tmp_path, problems=4, level="medium", target=61)
    assert len(problems) == 4
    for (caption, cards, score, setting), answer in zip(problems, answers, strict=True):
        role = re.search(r"As (\w+)", setting)[1]
        terms = {"role": role, "score": score, "target": 61}
        if caption == "The play":
            starter, played = re.search(r"starter is (\w+.)(?:,.* is (\w+.))?", setting).groups()
            best = cribopt.rank_plays(cards, starter=starter, played=played or "", **terms).plays[0]
            assert pretty([best.card]) == answer
        else:
            best = cribopt.rank_discards(cards, **terms).seat(role)[0]
            assert pretty(best.toss) == answer
        assert best.behind > 0


@pytest.mark.slow
@pytest.mark.parametrize("table", TABLES, ids=lambda table: table.title)
def test_every_table_has_endgames_at_every_level(tmp_path, table):
    problems, answers = halves(tmp_path, **table.options)
    assert len(problems) == len(answers) == 6


def test_endgames_need_the_pegging(refused, tmp_path):
    words = "--kind", "worksheet", "--topic", "endgame", "-o", tmp_path / "sheet.md"
    assert "Leave out --no-pegging" in refused("sheet", *words, "--no-pegging")
