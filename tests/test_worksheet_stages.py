"""Worksheets by topic, level, length and size of type, read as a teacher would read them."""

import re
from functools import cache
from itertools import pairwise
from random import Random

import pytest

import cribopt
from cribopt._report.near_misses import rulings
from cribopt._rules.cards import pretty
from cribopt._rules.play import LIMIT, pegged
from cribopt._rules.variant import TABLES
from cribopt._sheets.worksheet.dealing import deal_levels
from cribopt._sheets.worksheet.pegging_lessons import deal_plays
from cribopt._sheets.worksheet.plan import MOST_PROBLEMS, TOPICS, Plan
from cribopt._support.choices import LEVELS
from tests.test_sheets import Reading, in_chromium, marks_of, pages_of, tables_in, words_of

HAND_TOPICS = TOPICS[:3]


@pytest.fixture(scope="module")
def made(tmp_path_factory):
    folder = tmp_path_factory.mktemp("worksheets")

    @cache
    def made(suffix, **options):
        path = cribopt.write_sheet(folder / f"sheet.{suffix}", kind="worksheet", **options)
        return path.read_bytes()

    return made


def halves(markdown):
    """The problems, and the key."""
    return markdown.decode().split("# Answer key", 1)


def problems_in(text):
    return re.findall(r"^\*\*\d+\.\*\* (.*\S)", text, re.MULTILINE)


def counted(made, topic, variant="six-card"):
    """Each level's four hands as the scorer counts them, each with its row of the key."""
    problems, key = halves(made("md", topic=topic, variant=variant))
    scores = [
        cribopt.score_hand(*line[6:].split(" + "), crib=line.startswith("Crib"), variant=variant)
        for line in problems_in(problems)
    ]
    rows = [row for table in tables_in(key) for row in table[1:]]
    both = list(zip(scores, rows, strict=True))
    assert len(both) == 12
    return both[:4], both[4:8], both[8:]


def kinds_in(score):
    return {item.kind for item in score.items}


@pytest.mark.parametrize("variant", ["six-card", "five-card"])
@pytest.mark.parametrize("topic", HAND_TOPICS)
def test_the_key_gives_the_scorer_s_total_and_rulings_and_levels_get_harder(made, topic, variant):
    levels = counted(made, topic, variant)
    for level in levels:
        for score, (_, cards, count, total) in level:
            assert (cards, int(total)) == (
                f"{pretty(score.hand)} + {pretty([score.starter])}",
                score.total,
            )
            assert all(ruling in count for ruling in rulings(score.near_misses))
    easy, medium, hard = (sum(len(score.items) for score, _ in level) for level in levels)
    assert easy < medium < hard
    assert not any(score.near_misses for score, _ in levels[0])


@pytest.mark.parametrize("variant", ["six-card", "five-card"])
def test_a_topic_shows_what_it_teaches_and_nothing_that_comes_later(made, variant):
    first, second, third = (
        [score for level in counted(made, topic, variant) for score, _ in level]
        for topic in HAND_TOPICS
    )
    for score in first:
        assert score.total and kinds_in(score) <= {"fifteen", "pair"} and not score.near_misses
    for score in second:
        misses = {miss.kind for miss in score.near_misses}
        assert kinds_in(score) <= {"fifteen", "pair", "run"} and misses <= {"high-ace"}
        assert "run" in kinds_in(score) or misses
    for score in third:
        misses = {miss.kind for miss in score.near_misses} - {"high-ace"}
        assert kinds_in(score) & {"flush", "nobs"} or misses


def test_the_blanks_are_those_that_the_class_has_met(made):
    problems, _ = halves(made("md", topic="pairs-and-fifteens", variant="six-card"))
    assert "Pairs:" in problems and not re.search("Runs|Flush|Nobs", problems)


@pytest.mark.parametrize(
    ("topic", "words"),
    [
        ("runs", "is no run: an ace is always low"),
        ("flush-and-nobs", "is no flush: in the crib"),
        ("flush-and-nobs", "is no flush: the starter cannot"),
        ("flush-and-nobs", "as the starter is never nobs"),
        ("flush-and-nobs", "is not nobs"),
        ("pegging", "is no run: a repeated rank"),
        ("pegging", "is no pair: a new count began"),
    ],
)
def test_the_key_says_why_a_near_miss_does_not_count(made, topic, words):
    problems, key = halves(made("md", topic=topic, variant="six-card"))
    assert words in key and words not in problems


def pegged_in(line):
    """The count and the points of each card in `5♣ K♥ Q♠ go 4♦`."""
    pile = ()
    for word, after in pairwise([*line.split(), ""]):
        if word != "go":
            pile += tuple(cribopt.parse_cards(word))
            count = sum(card.value for card in pile)
            assert count <= LIMIT - (after == "go")
            yield count, sum(item.points for item in pegged(pile, count)) + (after == "go")
            pile = () if after == "go" or count == LIMIT else pile


@pytest.mark.parametrize("table", TABLES, ids=lambda table: table.title)
def test_pegging_can_be_scored_from_the_page_alone(made, table):
    problems, key = halves(made("md", topic="pegging", problems=18, **table.options))
    lines = problems_in(problems)
    assert len(lines) == 18 and lines == problems_in(key)
    assert not re.search(r"(Count|Points): \d", problems)
    answers = re.findall(r"Count: (.*\S) *\nPoints: (.*\S)", key)
    for line, rows in zip(lines, answers, strict=True):
        counts, points = (map(int, row.split(", ")) for row in rows)
        assert list(zip(counts, points, strict=True)) == list(pegged_in(line))
    assert not table.one_count or not any("go " in line for line in lines)


def test_easy_pegging_is_short_and_hard_pegging_has_traps(made):
    problems, key = halves(made("md", topic="pegging", variant="six-card"))
    lengths = [len(line.split()) for line in problems_in(problems)]
    assert max(lengths[:4]) <= 4 < min(sum(lengths[4:8]), sum(lengths[8:])) / 4
    easy, _, hard = key.split("## ")[1:]
    assert " is no " in hard and not re.search(" is no |go", easy)


def test_a_toss_has_one_best_answer_which_gets_less_plain(made):
    problems, key = halves(made("md", topic="tosses", problems=9))
    seats = []
    for line, (_, answer, _) in zip(problems_in(problems), tables_in(key), strict=True):
        whose, cards = line.split(": ")
        role = "dealer" if whose == "Your crib" else "pone"
        seats.append(cribopt.rank_discards(cards, role=role).seat(role))
        assert answer[1] == pretty(seats[-1][0].toss)
    leads = [seat[1].behind for seat in seats]
    assert min(leads) >= 0.3 and min(leads[:3]) >= 2 and max(leads[3:6]) < 1
    given_up = [max(toss.hand for toss in seat) - seat[0].hand for seat in seats]
    assert max(given_up[:6]) < 1e-9 and min(given_up[6:]) >= 0.3
    assert (problems.count("Your crib"), problems.count("Their crib")) == (5, 4)


@pytest.mark.parametrize("level", LEVELS)
def test_a_level_keeps_to_itself(made, level):
    sheet = made("md", level=level, problems=3).decode()
    assert set(re.findall("^## (.*)", sheet, re.MULTILINE)) == {level.capitalize()}


@pytest.mark.parametrize("topic", [None, *TOPICS])
def test_every_number_of_problems_is_shared_out_in_full(topic):
    for count in range(1, MOST_PROBLEMS + 1):
        for level in (None, "hard"):
            plan = Plan(level, topic, count)
            assert sum(plan.hands + plan.plays + plan.tosses + plan.endgames) == count


def test_no_problem_repeats_even_where_a_lesson_runs_out_of_ranks():
    rng, fives = Random(1), cribopt.parse_cards("5C 5D 5H 5S")
    (dealt,) = deal_levels([["a five"]], [4], lambda _: rng.choice(fives), lambda card: [card])
    assert set(dealt) == set(fives)
    plays, *_ = deal_plays(rng, TABLES[0], Plan("easy", "pegging", 24))
    assert len({tuple(laid.card.rank for laid in play.plays) for play in plays}) == 24


@pytest.mark.slow
def test_the_longest_sheet_runs_over_pages_at_full_size_and_loses_nothing(made):
    options = {"topic": "pairs-and-fifteens", "level": "easy", "problems": MOST_PROBLEMS}
    assert len(set(problems_in(made("md", **options).decode()))) == MOST_PROBLEMS
    pages = pages_of(made("pdf", **options))
    numbers = {"Pairs and fifteens": [], "Answer key": []}
    for place, page in enumerate(pages, 1):
        (title, _, _), *texts = marks_of(page)[0]
        assert f"{place} of {len(pages)}" in [text for text, _, _ in texts]
        margin = [(text, y, size) for text, (x, y), size in texts if x < 50 and text.isdigit()]
        assert all(y > 50 and size > 8 for _, y, size in margin)
        numbers[title] += [int(text) for text, _, _ in margin]
    assert list(numbers.values()) == [list(range(1, MOST_PROBLEMS + 1))] * 2


@pytest.mark.parametrize("paper", ["a4", "letter"])
@pytest.mark.parametrize(
    "options", [{"problems": 6}, {"topic": "pegging", "level": "hard", "problems": 6}], ids=str
)
def test_large_print_has_nothing_under_16_points_and_stays_on_the_page(made, options, paper):
    for page in pages_of(made("pdf", large_print=True, paper=paper, **options)):
        width, height = map(float, page.mediabox[2:])
        texts, paths = marks_of(page)
        assert min(size for _, _, size in texts) >= 16
        points = [at for _, at, _ in texts] + [at for path in paths for at in path]
        assert all(35 <= x <= width - 35 and 18 <= y <= height - 18 for x, y in points)


def test_large_print_sets_the_same_problems(made):
    def cards(large_print):
        text = Reading(made("html", problems=6, large_print=large_print).decode()).text
        return re.findall(r"\w+[♣♦♥♠]", text.split("Answer key")[0])

    assert len(cards(True)) == 4 * 5 + 2 * 6 and cards(True) == cards(False)
    assert "Answer key" in words_of(pages_of(made("pdf", problems=1, large_print=True))[1])


def test_large_print_in_html_has_nothing_under_16_points(made, tmp_path):
    sheets = made("html", problems=6, large_print=True) + made(
        "html", topic="pegging", problems=3, large_print=True
    )
    script = (
        b"<script>document.body.dataset.least = Math.min(...[...document.querySelectorAll("
        b"'article *')].map(it => parseFloat(getComputedStyle(it).fontSize)))</script>"
    )
    dom = in_chromium(tmp_path, sheets + script, "--dump-dom")
    pixels = float(re.search(rb'data-least="([\d.]+)"', dom)[1])
    assert pixels * 72 / 96 >= 16


def test_a_seed_keeps_its_usual_worksheet(made):
    assert problems_in(halves(made("md", seed=2))[0]) == [
        "Hand: 5♦ 8♠ 9♣ K♥ + 4♠",
        "Hand: 3♦ 6♠ 8♦ K♠ + 6♥",
        "Crib: 7♣ 8♣ 9♥ 10♣ + A♥",
        "Hand: 5♥ 9♥ 10♠ Q♦ + K♣",
        "Hand: 6♠ 9♠ Q♠ K♠ + Q♣",
        "Hand: 3♠ 4♥ 6♥ J♥ + 2♥",
        "Hand: 2♣ 7♦ 8♦ 9♥ + 7♥",
        "Crib: 3♦ 6♦ 9♥ 9♠ + 9♦",
        "Crib: 6♥ 7♥ 8♥ 9♥ + Q♦",
        "Hand: 3♥ 4♣ 4♦ 4♠ + J♦",
        "Hand: 4♣ 4♥ 5♠ 6♥ + 7♥",
        "Crib: 4♥ 4♠ 5♣ 6♥ + 5♠",
        "Your crib: A♦ 2♣ 2♠ 8♣ 9♦ J♠",
        "Their crib: 2♦ 2♠ 4♥ 8♣ 9♦ K♠",
        "Your crib: A♦ 2♦ 6♠ 9♥ J♥ K♣",
        "Their crib: A♣ 4♠ 6♣ 6♦ 9♥ 10♣",
        "Your crib: A♣ 3♥ 5♣ 6♠ 7♣ 10♥",
        "Their crib: 2♠ 5♣ 6♠ 8♠ 9♠ K♣",
    ]


def test_the_command_takes_every_option(run, made, tmp_path):
    words = "--kind worksheet --topic RUNS --level easy --problems 2 --large-print --seed 5 -o"
    assert run("sheet", *words.split(), tmp_path / "runs.html").exit_code == 0
    options = {"topic": "runs", "level": "easy", "problems": 2, "large_print": True}
    assert (tmp_path / "runs.html").read_bytes() == made("html", seed=5, **options)


def test_a_stage_changes_with_the_seed(made):
    sheets = (made("md", topic="runs", level="easy", problems=2, seed=seed) for seed in (1, 2))
    one, other = (set(problems_in(sheet.decode())) for sheet in sheets)
    assert len(one | other) == 4


@pytest.mark.parametrize(
    "options",
    [{"level": 1}, {"topic": ""}, {"problems": 2.5}, {"problems": True}, {"large_print": "no"}],
    ids=str,
)
def test_the_library_refuses_what_the_command_would(tmp_path, options):
    with pytest.raises(cribopt.CribbageError, match=next(iter(options))):
        cribopt.write_sheet(tmp_path / "sheet.pdf", kind="worksheet", **options)
