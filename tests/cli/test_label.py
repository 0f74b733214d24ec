import bz2
import csv
import gzip
import io
import json
import lzma
import random

import pandas as pd
import pytest
import zstandard
from support import (
    CLASH,
    CLEAN,
    EMPTY,
    KNOWN_ANSWERS,
    LOSS,
    OPENED,
    SMALL,
    WIN,
    cases,
    json_lines,
    run,
)

pytestmark = pytest.mark.usefixtures("table_path")


def label(text, *options, status=0):
    return json_lines(run("label", "-", *options, stdin=text, status=status).stdout)


def label_as_csv(text, *options, status=0):
    output = run("label", "-", "--format", "csv", *options, stdin=text, status=status).stdout
    return list(csv.reader(io.StringIO(output, newline="")))


def test_a_long_file_keeps_its_order_and_line_numbers(tmp_path):
    file = tmp_path / "positions.txt"
    file.write_text("".join(f"{known['qfen']}\n" for known in KNOWN_ANSWERS) * 100 + f"\n{CLASH}\n{EMPTY}")
    done = run("label", file, status=1)
    *rows, bad, last = json_lines(done.stdout)
    assert [row["plies"] for row in rows] == [known["plies"] for known in KNOWN_ANSWERS] * 100
    assert (bad["qfen"], last) == (CLASH, LOSS)
    assert bad["error"].startswith("line 29302: shape clash")
    assert bad["error"] in done.stderr


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        "\ufeff" + CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace(",", "\t"),
        "sep=;\n" + CLEAN.replace(",", ";").replace("\n", "\n;;\n\n"),
        "Openings, and notes\n,,\n" + CLEAN.replace("qfen", "QFEN"),
        f"Positions after {OPENED}\n{CLEAN}",
        f"out/2026/a.csv\n{CLEAN}",
        f"Games\n{'.' * 16}\n{CLEAN}",
        f"Source,out/2026/a.csv\n4.1./2027/v2\n{CLEAN}",
        CLEAN.replace(",", ", "),
        CLEAN.replace("\n", ",,\n"),
        '"' + CLEAN.strip().replace(",", '","').replace("\n", '"\n"') + '"',
    ],
)
def test_spreadsheets_as_people_save_them(text):
    assert label(text) == [{"id": "1", "note": "café"} | LOSS, {"id": "2", "note": "b"} | WIN]


@pytest.mark.parametrize(
    "text",
    [
        f"\ufeff{EMPTY}\r\n\r\n A... .... .... .... \r\n",
        f'"{EMPTY}";;\n;;\n{OPENED},',
        f"Qfen\n{EMPTY}\n{OPENED}",
        f'\ufeff{{"qfen": "{EMPTY}"}}\r\n\r\n{{"QFEN": "{OPENED}"}}',
    ],
)
def test_files_of_positions_alone(text):
    assert label(text) == [LOSS, WIN]


def test_a_header_alone():
    assert (label("qfen\n"), label_as_csv("qfen\n")) == ([], [["qfen", "outcome", "plies", "error"]])


@pytest.mark.parametrize(
    ("content", "options"),
    [
        (CLEAN.encode("utf-16"), []),
        (b"\xfe\xff" + CLEAN.replace(",", "\t").replace("\n", "\r\n").encode("utf-16-be"), []),
        (CLEAN.encode("cp1252"), ["--encoding", "windows-1252"]),
        (CLEAN.encode("utf-8-sig"), ["--encoding", "cp1252"]),
        (CLEAN.encode("utf-16-le"), ["--encoding", "utf-16-le"]),
    ],
    ids=["UTF-16", "UTF-16 tabs", "cp1252", "a BOM outranks the option", "UTF-16 without a BOM"],
)
def test_encodings(content, options):
    assert label(content, *options) == label(CLEAN)


def test_users_fields_survive_clashes_and_extra_cells():
    assert label(f"qfen,outcome,a,a\n{EMPTY},draw,1,2,3\n") == [
        LOSS | {"input_outcome": "draw", "a": "1", "a_4": "2", "column_5": "3"}
    ]
    line = f'{{"n":1.10,"big":{10**30},"tags":[{{"a":null}}],"qfen":"{EMPTY}"'
    assert run("label", "-", stdin=line + "}").stdout == line + ',"outcome":"loss","plies":10}\n'


@cases(
    "text, line",
    {
        "ditto marks": (f'id,qfen,event\n1,{EMPTY},Club\n2,{EMPTY},"\n3,{OPENED},"\n', 4),
        "the same position": (f'id,qfen,event\n2,{OPENED},"\n3,{OPENED},"\n', 3),
        "before the position": (f'id;event;qfen\n2;";{EMPTY}\n3;";{OPENED}\n', 2),
        "a row between them": (f'qfen,event\n{EMPTY},"\n{OPENED},Club\n,"\n', 3),
        "in the header": (f'qfen,"event\n{OPENED},"\n', 2),
        "by colour": (f'board,to_move,event\n{EMPTY},upper,"\n{OPENED},lower,"\n', 3),
    },
)
def test_a_quoted_cell_that_could_hide_a_row_stops_the_run(text, line):
    assert f"line {line} could be a row" in run("label", "-", stdin=text, status=1).stderr


@pytest.mark.parametrize(
    "note", ["Two\nlines", "Two\nlines, a comma", f"Compare\nit with {EMPTY}", "See\nlib/bot/x.py\nfor it"]
)
def test_a_note_of_two_lines_is_one_cell(note):
    expected = [{"id": "1", "note": note} | WIN]
    assert label(f'id,note,qfen\n1,"{note}",{OPENED}\n') == expected
    assert label(f'id,qfen,note\n1,{OPENED},"{note}"\n') == expected
    assert label(f'qfen,id,note\n{OPENED},1,"{note}"\n') == expected


def test_a_json_row_with_two_positions_is_refused():
    (row,) = label(json.dumps({"qfen": EMPTY, "QFEN": OPENED}), status=1)
    assert row == {"qfen": EMPTY, "qfen_2": OPENED, "error": "line 1: it needs exactly one field named qfen"}


def test_bad_json_rows_stay():
    rows = label(f'{{"id":1}}\n{{"qfen":5}}\n{{oops\n{"[" * 9999}\n{{"qfen":"{EMPTY}"}}', status=1)
    assert [row.pop("error", "")[:7] for row in rows] == ["line 1:", "line 2:", "line 3:", "line 4:", ""]
    assert rows == [{"id": 1}, {"qfen": 5}, {"qfen": "{oops"}, {"qfen": "[" * 9999}, LOSS]


def test_stray_quotes_and_long_cells_are_kept():
    notes = ['a 12" board', "x" * 200_000, 'said "best"', "last"]
    rows = "".join(f"{note},{OPENED}\n" for note in notes)
    multi_line, *others, bad = label(f'note,qfen\n"two\nlines",{EMPTY}\n{rows}bad,x', status=1)
    assert (multi_line, others) == ({"note": "two\nlines"} | LOSS, [{"note": note} | WIN for note in notes])
    assert bad["error"].startswith("line 8:")


@cases(
    "rest",
    {
        "never closed": f'{OPENED},"oops\n',
        "closed by a later row": f'{OPENED},"oops\n{EMPTY},"Best" by test\n',
        "inch marks": f'{OPENED},12","5\n' * 20_000,
        "inch marks without end": f'{OPENED},12","5\n' * 200_000,
    },
)
def test_a_quote_that_would_swallow_rows_is_an_error_that_names_its_line(rest):
    done = run("label", "-", stdin=f"qfen,note\n{EMPTY},a\n{rest}", status=1)
    assert json_lines(done.stdout) == [LOSS | {"note": "a"}]
    assert "the record that starts on line 3 is not CSV" in done.stderr


def test_the_header_is_a_record_and_every_later_one_is_a_row():
    late = "CBdB/.dA./ac../a..C"
    (row,) = label(f'id,"start\nposition",qfen\n1,{OPENED},{late}\n')
    assert (row["start\nposition"], row["plies"]) == (OPENED, 3)
    joined = label(f"id,qfen\n1,oops\nid,qfen\n3,{late}\n", status=1)
    assert [(row["id"], row.get("plies")) for row in joined] == [("1", None), ("id", None), ("3", 3)]
    unslashed = label("id,qfen,notation\n1,A...............,qfen\n2,A....b..........,qfen\n", status=1)
    assert [row["error"][:7] for row in unslashed] == ["line 2:", "line 3:"]
    (row,) = label(f'qfen,name,x\n{late},"Smith, J" ,x\n')
    assert (row["name"].strip(), row["x"]) == ("Smith, J", "x")
    assert label_as_csv("id,qfen\n") == [["id", "qfen", "outcome", "plies", "error"]]
    assert "above the first position" in run("label", "-", stdin=f"1,{late}\n{CLEAN}", status=1).stderr
    for above in "oops", "A.../..../...":
        assert "left out as a title" in run("label", "-", stdin=f"1,{above}\n{CLEAN}").stderr


AWKWARD = [*",;\t|\"'\n\r {}[]=é\0x", "\r\n", '""', "qfen", "board", "{}", '{"a":1}', OPENED, CLASH]


@pytest.mark.parametrize("seed", range(40))
def test_whatever_csv_or_pandas_writes_comes_back_whole(tmp_path, seed):
    rng = random.Random(seed)

    def text():
        cell = "".join(rng.choices(AWKWARD, k=rng.randrange(5))).lstrip(" ")
        could_hide_a_row = "/" in cell and len(f"{cell}.".splitlines()) > 1
        return text() if could_hide_a_row else cell

    names = list(dict.fromkeys(text().strip() for _ in range(rng.randrange(5))).keys() - {"", "qfen"})
    names = rng.sample([*sorted(names), "qfen"], len(names) + 1)
    known = rng.choices([LOSS, WIN, {"qfen": "oops", "plies": None}], k=rng.randint(1, 6))
    rows = [{name: text() for name in names} | {"qfen": each["qfen"]} for each in known]
    file, separator = tmp_path / "table.csv", rng.choice(",;\t|")
    if seed % 2:
        pd.DataFrame(rows).to_csv(file, sep=separator, index=False, lineterminator="\r\n")
    else:
        with file.open("w", newline="", encoding="utf-8") as output:
            quoting = rng.choice([csv.QUOTE_MINIMAL, csv.QUOTE_ALL])
            csv.writer(output, delimiter=separator, quoting=quoting).writerows(
                [names, *map(dict.values, rows)]
            )
    done = run("label", file, *SMALL, status=int(any(each["plies"] is None for each in known)))
    labelled = [json.loads(line) for line in done.stdout.split("\n")[:-1]]
    assert [row.get("plies") for row in labelled] == [each["plies"] for each in known]
    assert [{name: row[name] for name in names} for row in labelled] == rows


BY_COLOUR = ".d../...C/D.../...d"


def test_boards_by_colour():
    lower = {"board": BY_COLOUR, "to_move": "lower", "outcome": "loss", "plies": 6, "winner": "upper"}
    table = f"Board,to_move,winner\n{BY_COLOUR.replace('/', '')},lower,me\n{BY_COLOUR},,\n"
    good, bad = label(table, status=1)
    assert (good, "upper or lower" in bad["error"]) == (lower | {"input_winner": "me"}, True)
    assert label_as_csv(table, status=1)[:2] == [
        ["board", "to_move", "input_winner", "outcome", "plies", "winner", "error"],
        [BY_COLOUR, "lower", "me", "loss", "6", "upper", ""],
    ]
    mixed = [{"board": BY_COLOUR, "to_move": "lower"}, {"qfen": OPENED, "board": 7}, {"board": BY_COLOUR}]
    *good, bad = label("\n".join(map(json.dumps, mixed)), status=1)
    assert (good, "upper or lower" in bad["error"]) == ([lower, WIN | {"board": 7}], True)


@cases(
    "form",
    {
        "csv": "qfen,to_move\nQ,Lower\nQ,upper\nQ,white",
        "json": "\n".join(json.dumps({"qfen": "Q", "to_move": each}) for each in ("lower", "upper", 0)),
    },
)
def test_a_to_move_that_contradicts_its_qfen_is_an_error(form):
    bad, *good = label(form.replace("Q", BY_COLOUR), status=1)
    assert ("plies" in bad, "give it as a board" in bad["error"]) == (False, True)
    assert [row["plies"] for row in good] == [5, 5]


def test_our_own_answers_by_colour_are_labelled():
    answer = run("probe", "--json", "--to-move", "lower", BY_COLOUR).stdout
    assert label(answer)[0]["plies"] == 6


def test_a_board_beside_its_qfen_under_a_header_in_any_case():
    (row,) = label(f"QFEN,Board,To_move\n{OPENED},{OPENED.swapcase()},Upper\n")
    assert row["plies"] == 9


def test_a_number_is_not_a_formula():
    numbers = ["-inf", "+Inf", "-Infinity", "-nan", "-1E-5", "+3"]
    rows = label_as_csv("n,qfen\n" + "".join(f"{cell},{EMPTY}\n" for cell in [*numbers, "-inf+1"]))
    assert [row[0] for row in rows[1:]] == [*numbers, "'-inf+1"]


def test_plain_lines_to_csv():
    assert label_as_csv(OPENED)[1:] == [[OPENED, "win", "9", ""]]
    _, good, bad = label_as_csv("CBdB/.dA./ac../a..C\nx", "--best-moves", status=1)
    assert (good[1:], len(bad)) == (["win", "3", "Ad2", ""], 5)


def test_csv_output_keeps_text_as_text():
    header, good, bad = label_as_csv(
        f"=h,qfen,n\n=1+1,{OPENED},-1.5\nx,@SUM(A1),\n", "--best-moves", status=1
    )
    assert header == ["'=h", "qfen", "n", "outcome", "plies", "best_moves", "error"]
    assert good == ["'=1+1", OPENED, "-1.5", "win", "9", "Bb1 Ba2 Cb1 Ca2 Db1 Da2", ""]
    assert bad[:4] == ["x", "'@SUM(A1)", "", ""]


def test_csv_output_has_a_column_for_a_field_that_appears_late():
    header, *rows = label_as_csv(f'{{"qfen":"{EMPTY}"}}\n' * 20_000 + f'{{"qfen":"{EMPTY}","late":[1,"a"]}}')
    assert header == ["qfen", "late", "outcome", "plies", "error"]
    assert rows == [[EMPTY, "", "loss", "10", ""]] * 20_000 + [[EMPTY, '[1,"a"]', "loss", "10", ""]]


def test_csv_output_keeps_a_late_cell_without_a_heading(tmp_path):
    (file := tmp_path / "late.csv").write_text("id,qfen\n" + f"1,{EMPTY}\n" * 20_000 + f"2,{EMPTY},stray\n")
    from_file = list(csv.reader(run("label", file, "--format", "csv").stdout.splitlines()))
    from_pipe = label_as_csv(file.read_text())
    assert from_pipe[-1] == ["2", EMPTY, "loss", "10", "(column_3 has no heading: stray)"]
    assert (from_file, {len(row) for row in from_file}) == (from_pipe, {5})


def test_csv_output_has_columns_for_an_index_and_for_the_first_rows_extra_cells():
    header, row = label_as_csv(f",qfen,,\n0,{EMPTY},,x\n")
    assert (header[:3], row[:3]) == (["column_1", "qfen", "column_4"], ["0", EMPTY, "x"])


def test_a_users_winner_never_shares_our_column():
    by_qfen = json.dumps({"qfen": OPENED, "winner": "Ann"})
    by_colour = json.dumps({"board": BY_COLOUR, "to_move": "lower", "winner": "Bo"})
    header, *rows = label_as_csv(f"{by_qfen}\n{by_colour}")
    columns = dict(zip(header, zip(*rows, strict=True), strict=True))
    assert (columns["input_winner"], columns["winner"]) == (("Ann", "Bo"), ("", "upper"))
    assert label_as_csv(by_qfen)[0][:2] == ["qfen", "winner"]


def test_quoted_line_breaks_survive_every_chunk_boundary():
    notes = [f'{number}\r\n"é",\n{"x" * (number % 50)}' for number in range(20_000)]
    text = io.StringIO()
    csv.writer(text).writerows([("note", "qfen"), *((note, EMPTY) for note in notes)])
    assert [row[0] for row in label_as_csv(text.getvalue())[1:]] == notes


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (EMPTY.encode("utf-16-le"), "--encoding utf-16-le"),
        (CLEAN.encode("cp1252"), "line 2 is not UTF-8 text; name the file's encoding with --encoding"),
        (
            f"qfen,who\r\n{f'{EMPTY},x{chr(13)}{chr(10)}' * 30_000}{EMPTY},José".encode("cp1252"),
            "line 30002 is not",
        ),
        (b"PK\x03\x04\x14\x00\xff", "save the sheet as CSV"),
        (gzip.compress(CLEAN.encode(), mtime=0), "gzip -dc"),
        (bz2.compress(CLEAN.encode()), "bzip2 -dc"),
        (lzma.compress(CLEAN.encode()), "xz -dc"),
        (zstandard.compress(CLEAN.encode()), "zstd -dc"),
        (pd.DataFrame({"qfen": [EMPTY]}).to_parquet(), "a Parquet file"),
        ("", "the input is empty"),
        ("\ufeff \r\n\n", "the input is empty"),
        (json.dumps({"positions": [{"qfen": EMPTY}]}, indent=2), "JSON Lines is needed"),
        (json.dumps([{"qfen": EMPTY}] * 70_000), "jq -c '.[]'"),
        (json.dumps([EMPTY]), "JSON Lines is needed"),
        (CLEAN.replace("qfen", "board"), "no column named qfen"),
        (f"board\n{OPENED}\n", "needs a to_move column"),
        (f'Title\nid,"qfen\n1,{OPENED}\n', "the quote on line 2 is never closed"),
        (f'Club,"\n{OPENED},"\n{CLEAN}', "above the first position"),
        (f"QFEN, and notes\n\n{CLEAN}", "line 1 and line 3 could each be the header"),
        ("QFEN, and notes\n" + CLEAN.replace(",", ";"), "line 1 and line 2 could each be the header"),
        (CLEAN.replace("note", "QFEN"), "exactly one column"),
        (f"qfen,rules,Rules\n{EMPTY},standard,no-repeats\n", "exactly one column named rules"),
        (json.dumps([{"qfen": EMPTY}], indent=2), "a JSON array"),
        ("x" * 3_000_000, "line 1 is over the limit"),
    ],
    ids=lambda value: repr(value)[:30],
)
def test_unreadable_files(content, cause):
    assert cause in run("label", "-", stdin=content, status=1).stderr


def test_a_row_that_says_qfen_is_not_the_header():
    assert [row["id"] for row in label(f"id,qfen,kind\n1,{OPENED},qfen\n2,,qfen\n", status=1)] == ["1", "2"]
    assert label(f'{{"columns":["id","qfen","won"]}}\n{{"qfen":"{EMPTY}"}}\n', status=1)[1] == LOSS


def test_every_row_before_an_undecodable_one_is_labelled():
    done = run("label", "-", stdin=f"{EMPTY}\n".encode() * 5000 + b"\xff\n", status=1)
    assert (json_lines(done.stdout), "line 5001 is not" in done.stderr) == ([LOSS] * 5000, True)
