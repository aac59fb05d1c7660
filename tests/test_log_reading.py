"""Files as people save them give the deals of a clean one."""

import csv
import datetime
import io
import zipfile
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cribopt import CribbageError, parse_cards
from cribopt._logs import limits
from cribopt._logs.deal_log import COLUMNS, LoggedDeal
from cribopt._logs.row import Defaults, read_deal
from tests.log_files import HAND, deals, lines, ods, own, read, row, workbook, xls

SAMPLE = (Path(__file__).parent / "cases" / "deals.csv").read_text(encoding="utf-8")
HEADER, *ROWS = csv.reader(SAMPLE.splitlines())


def written(rows, **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows(rows)
    return text.getvalue()


def a_card_a_column(headings):
    split = [[*r[:2], *parse_cards(r[2]), *r[3:]] for r in ROWS]
    return written([[*HEADER[:2], *headings, *HEADER[3:]], *split])


TYPED = [[int(cell) if cell.isdigit() else cell or None for cell in r] for r in ROWS]
FORMS = {
    **{
        encoding: SAMPLE.encode(encoding)
        for encoding in ("utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")
    },
    "crlf": SAMPLE.replace("\n", "\r\n"),
    "cr": SAMPLE.replace("\n", "\r"),
    "semicolons": SAMPLE.replace(",", ";"),
    "excel unicode text": SAMPLE.replace(",", "\t").encode("utf-16"),
    "sep line": "sep=~\r\n" + SAMPLE.replace(",", "~"),
    "spaces after commas": SAMPLE.replace(",", ", "),
    "all quoted": written([HEADER, *ROWS], quoting=csv.QUOTE_ALL),
    "title": "Cards\nMarch; club, home\n\n" + SAMPLE,
    "empty rows": SAMPLE.replace("\n", "\n,,,,,,,,\n \n"),
    "trailing commas": SAMPLE.replace("\n", ",,\n"),
    "short rows": SAMPLE.replace(",,,,,\n", "\n"),
    "header repeated": SAMPLE.replace("\n2026-03-09", f"\n\ufeff{','.join(HEADER)}\n2026-03-09"),
    "header in words": SAMPLE.replace("my_score,opp_score", " My Score ,Opponent's score"),
    "other names": SAMPLE.replace("cards,role,toss,starter", "HAND,Seat,Discard,Cut"),
    "roles in any case": SAMPLE.replace(",pone", ", Pone ").replace("dealer", "DEALER."),
    "numbers with points": SAMPLE.replace("94,86", '94.0,"86,0"').replace(",7,", ",7.0,"),
    "missing values": SAMPLE.replace(",,,,,\n", ",NA,n/a,-,NaN,nan\n"),
    "columns reversed": written([r[::-1] for r in (HEADER, *ROWS)]),
    "a card a column": a_card_a_column([f"Card {n}" for n in range(1, 7)]),
    "a merged heading": a_card_a_column(["cards", *[""] * 5]),
    "a repeated heading": a_card_a_column(["card"] * 6),
    "decomposed accents": SAMPLE.replace("é", "e\u0301"),
    "workbook": workbook(Deals=[HEADER, *TYPED]),
    "ods": ods(Deals=[HEADER, *TYPED]),
    "xls": xls(Deals=[HEADER, *TYPED]),
    "later sheet": workbook(Notes=[["Read me"]], Deals=[["March"], [], HEADER, *TYPED]),
}


def test_the_sample_reads_as_written():
    table = read(SAMPLE)
    assert lines(table) == [2, 3, 4, 5, 6]
    assert deals(table)[4] == LoggedDeal(
        ("KS", "9D", "2C", "4H", "8S", "7D"),
        "pone",
        ("8S", "7D"),
        "AH",
        "KS QH 9D go 2C 8C 4H 7S 6D",
        (60, 71),
        121,
        date="2026-03-09",
    )
    assert dict(zip(table.own_names, table.rows[2].own, strict=True)) == {
        "date": "2026-03-02",
        "opponent": "Café Müller",
    }


@pytest.mark.parametrize("form", FORMS)
def test_a_file_as_saved_reads_as_a_clean_one(form):
    clean, table = read(SAMPLE), read(FORMS[form])
    assert deals(table) == deals(clean)
    assert sorted(table.own_names) == ["date", "opponent"]
    assert own(table, "opponent") == own(clean, "opponent")


@pytest.mark.parametrize(
    "content",
    [
        f"# Tuesday\n{HAND}\n",
        "\n" + HAND.replace(" ", ","),
        "\n" + HAND.replace(" ", ";"),
        "cards\n" + HAND.replace(" ", ","),
        workbook(Hands=[[], HAND.split()]),
    ],
    ids=["comment", "commas", "semicolons", "unquoted under a header", "workbook"],
)
def test_a_list_of_hands_needs_no_columns(content):
    table = read(content)
    assert (lines(table), deals(table)) == ([2], [row()])


def test_lines_count_titles_blanks_and_cells_that_span_lines():
    table = read(f'Club\n\nnote,cards\n"two\nlines",{HAND}\n\nplain,{HAND}\n')
    assert (lines(table), own(table, "note")) == ([4, 7], ["two\nlines", "plain"])


@pytest.mark.parametrize("notes", [('"big', "b", "c"), ('"', '"', "c"), ('"a', "b", '"c d')])
def test_a_stray_quote_swallows_no_row(notes):
    table = read("cards,note,role\n" + "".join(f"{HAND},{note},pone\n" for note in notes))
    assert deals(table) == [row(role="pone")] * 3


def test_suits_spoilt_by_a_second_encoding_are_reported():
    table = read("cards,who\n5♥ 5♠ J♦ 4♣ 6♥ K♠,Zoë\n".encode() + f"{HAND},Zoë".encode("cp1252"))
    assert read_deal(table.rows[1].fields, Defaults()) == row()
    with pytest.raises(CribbageError, match="lost a suit symbol"):
        deals(table)


def test_a_row_with_too_many_cells_is_not_guessed_at():
    table = read(f"cards,role\n{HAND.replace(' ', ',')},pone\n{HAND},pone\n")
    assert lines(table) == [3]
    assert "7 cells, but the header has 2" in table.errors[2]


@pytest.mark.parametrize("note", ["a" * 200_000, "a, b\n" * 50 + "c, " * 100_000], ids=range(2))
def test_a_cell_past_the_limit_of_csv_is_read_whole(note):
    before = csv.field_size_limit()
    table = read(written([["note", "cards", "role"], [note, HAND, "pone"]]))
    assert (deals(table), own(table, "note")) == ([row(role="pone")], [note])
    assert csv.field_size_limit() == before


@pytest.mark.parametrize(
    "toss",
    ["5-May", "05. Mai", "May-05", "2026-05-05", "5/5/2026", "05.05.26", "46147", "5:00 AM"],
)
def test_a_toss_that_became_a_date_is_called_one(toss):
    with pytest.raises(CribbageError, match="spreadsheet has turned the cards into a date"):
        row(toss=toss)


@pytest.mark.parametrize("save", [workbook, ods, xls])
def test_a_date_in_a_workbook_is_called_one(save):
    with pytest.raises(CribbageError, match="date or time, '2026-05-05'"):
        deals(read(save(S=[["cards", "toss"], [HAND, datetime.datetime(2026, 5, 5)]])))


def test_cards_that_only_look_like_a_date_are_cards():
    assert row(toss="5-5").toss == ("5H", "5S")
    assert row(played="5-10-10").played == "5-10-10"


def test_parentheses_name_the_toss():
    assert row(cards="2-5-J-K (8-9)").toss == ("8", "9")
    assert set(row(cards="2-5-J-K (8-9)", toss="9 8").toss) == {"8", "9"}


@pytest.mark.parametrize(
    ("cells", "message"),
    [
        ({"cards": ""}, "no cards"),
        ({"cards": "5H 5S JD 4C"}, "is 4 cards"),
        ({"cards": "2-5-J-K (8-9)", "toss": "J K"}, "'J K' is not the toss"),
        ({"toss": "QH KS"}, "In toss: You do not hold QH"),
        ({"toss": "KS"}, "two cards"),
        ({"role": "banker"}, "'banker'. Use dealer or pone"),
        ({"starter": "5H"}, "In starter: 5H is given twice"),
        ({"my_score": "3"}, "opp_score is empty"),
        ({"my_score": "3.5", "opp_score": "0"}, "my_score cannot be '3.5'"),
        ({"my_score": "0", "opp_score": "121"}, "from 0 to 120"),
        ({"my_score": "61", "opp_score": "0", "target": "61"}, "from 0 to 60"),
        ({"target": "30"}, "from 31 to 121"),
    ],
)
def test_a_bad_cell_is_named(cells, message):
    with pytest.raises(CribbageError, match=message):
        row(**cells)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "no deals"),
        ("cards,role\n", "no deals"),
        ("name,age\nAnn,40\n", "no deals"),
        ("role,toss\npone,5 5\n", "no cards column"),
        (f"cards,role,Role\n{HAND},pone,dealer\n", "2 columns named 'role'"),
        (b"\xd0\xcf\x11\xe0 an old workbook", "Save it as CSV or .xlsx"),
        (b"PK\x03\x04 cut short", "cannot be read as a workbook"),
        ("cards" + ",x" * limits.MOST_COLUMNS, "limit of 100 columns"),
        (f"{HAND}\n" * (limits.MOST_LINES + 1), "limit of 250,000 lines"),
        ("cards\n" + "5H," * 400_000, "1,000,000 characters a line. Shorten line 2"),
    ],
    ids=range(10),
)
def test_a_file_that_is_no_log_is_refused(content, message):
    with pytest.raises(CribbageError, match=message):
        read(content)


def test_size_is_checked_before_parsing(monkeypatch):
    monkeypatch.setattr(limits, "MOST_MEGABYTES", 1)
    monkeypatch.setattr(limits, "MOST_UNPACKED_MEGABYTES", 2)
    with pytest.raises(CribbageError, match="limit of 1 MB"):
        read(bytes(10**6 + 1))
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/sharedStrings.xml", bytes(2 * 10**6 + 1))
    with pytest.raises(CribbageError, match="2 MB when unpacked"):
        read(packed.getvalue())


PIECES = [
    *(*COLUMNS, "card1", "card2", "Hand", "Keep", "Score", "Me", "Opp", "Crib", "Pegging", "Total"),
    *("sep=", HAND, "5 5", "5H 5S JD 4C", "pone", "98", "61-70", "1. "),
    *",,,;\t\n\n\r\"'#\0 é*=()",
]


@settings(max_examples=200)
@given(st.lists(st.sampled_from(PIECES), max_size=30).map("".join) | st.binary(max_size=60))
def test_any_file_gives_deals_or_one_line_errors(content):
    try:
        table = read(content)
        found = [read_deal(each.fields, Defaults()) for each in table.rows]
    except CribbageError as error:
        assert len(str(error).splitlines()) == 1
    else:
        assert all(len(each.own) == len(table.own_names) for each in table.rows)
        assert found or table.errors
