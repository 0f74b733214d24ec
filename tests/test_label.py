import csv
import io
import json
import subprocess

import pytest
from support import CLASH, EMPTY, KNOWN_ANSWERS, OPENED, QUANTIK, json_lines, run

CLEAN = f"id,qfen,note\n1,{EMPTY},café\n2,{OPENED},b\n"
LOSS, WIN = {"qfen": EMPTY, "outcome": "loss", "plies": 10}, {"qfen": OPENED, "outcome": "win", "plies": 9}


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
        "QFEN, and notes\n,,\n" + CLEAN.replace("qfen", "QFEN"),
        f"Positions after {OPENED}\n{CLEAN}",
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


def test_an_empty_file():
    assert (label(""), label_as_csv("")) == ([], [["qfen", "outcome", "plies", "error"]])


def test_users_fields_survive_clashes_and_extra_cells():
    assert label(f"qfen,outcome,a,a\n{EMPTY},draw,1,2,3\n") == [
        LOSS | {"input_outcome": "draw", "a": "1", "a_4": "2", "column_5": "3"}
    ]
    line = f'{{"n":1.10,"big":{10**30},"tags":[{{"a":null}}],"qfen":"{EMPTY}"'
    assert run("label", "-", stdin=line + "}").stdout == line + ',"outcome":"loss","plies":10}\n'


def test_bad_json_rows_stay():
    rows = label(f'{{"id":1}}\n{{"qfen":5}}\n{{oops\n{"[" * 9999}\n{{"qfen":"{EMPTY}"}}', status=1)
    assert [row.pop("error", "")[:7] for row in rows] == ["line 1:", "line 2:", "line 3:", "line 4:", ""]
    assert rows == [{"id": 1}, {"qfen": 5}, {"qfen": "{oops"}, {"qfen": "[" * 9999}, LOSS]


def test_stray_quotes_and_long_cells_are_kept():
    notes = ['"Best" by test', "x" * 200_000, '"never closed', "last"]
    rows = "".join(f"{note},{OPENED}\n" for note in notes)
    multi_line, *others, bad = label(f'note,qfen\n"two\nlines",{EMPTY}\n{rows}bad,x', status=1)
    assert (multi_line, others) == ({"note": "two\nlines"} | LOSS, [{"note": note} | WIN for note in notes])
    assert bad["error"].startswith("line 8:")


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


def test_csv_output_keeps_fields_that_appear_late():
    rows = label_as_csv(f'{{"qfen":"{EMPTY}"}}\n' * 5000 + f'{{"qfen":"{EMPTY}","late":[1]}}')
    assert json.loads(rows[-1][-1]) == {"late": [1]}


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (CLEAN.encode("utf-16"), "not UTF-8"),
        (CLEAN.encode("cp1252"), "not UTF-8"),
        (CLEAN.replace("qfen", "board"), "no column named qfen"),
        (CLEAN.replace("note", "QFEN"), "exactly one column"),
        (json.dumps([{"qfen": EMPTY}], indent=2), "a JSON array"),
        ("x" * 3_000_000, "line 1 is over the limit"),
    ],
    ids=range(6),
)
def test_unreadable_files(content, cause):
    assert cause in run("label", "-", stdin=content, status=1).stderr


def test_a_closed_pipe_ends_quietly(tmp_path):
    (tmp_path / "many").write_text(f"{EMPTY}\n" * 100_000)
    pipeline = ["bash", "-o", "pipefail", "-c", '"$0" label many | head -n 1', QUANTIK]
    done = subprocess.run(pipeline, cwd=tmp_path, capture_output=True, text=True)
    assert (done.returncode, json_lines(done.stdout), done.stderr) == (0, [LOSS], "")


def test_a_closed_error_pipe_loses_no_rows(tmp_path):
    (tmp_path / "mixed").write_text("oops\n" * 20_000 + EMPTY)
    pipeline = ["bash", "-o", "pipefail", "-c", '"$0" label mixed 2>&1 >labelled | head -n 1', QUANTIK]
    assert subprocess.run(pipeline, cwd=tmp_path, capture_output=True).returncode != 0
    assert json_lines((tmp_path / "labelled").read_text())[20_000:] == [LOSS]
