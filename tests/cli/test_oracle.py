import os

import pytest
from support import CLASH, EMPTY, KNOWN_ANSWERS, OPENED, ORACLE, json_lines, run

from quantik_tablebase.game import Move

pytestmark = pytest.mark.usefixtures("table_path")

FINISHED = "AbCd/..../..../...."


def oracle(lines, *options, status=0):
    return run(*options, stdin="\n".join(lines), program=ORACLE, status=status)


def test_every_field_follows_from_the_known_answers():
    done = oracle([known["qfen"] for known in KNOWN_ANSWERS] * 20, "--threads", 1)
    expected = []
    for known in (known for known in KNOWN_ANSWERS if known["moves"]):
        values = {
            Move.parse(move).action_index: (10_000 - (plies - 1)) * (1 if plies % 2 else -1)
            for move, plies in known["moves"].items()
        }
        score = max(values.values())
        expected.append(
            {
                "qfen": known["qfen"],
                "won": score > 0,
                "score": score,
                "outcome_optimal": sorted(action for action in values if (values[action] > 0) == (score > 0)),
                "score_optimal": sorted(action for action in values if values[action] == score),
                "action_values": {str(action): value for action, value in values.items()},
            }
        )
    assert json_lines(done.stdout) == expected * 20
    assert done.stderr.count("skipped: ") == 20 * (len(KNOWN_ANSWERS) - len(expected)) > 0


def test_roots_only_keeps_finished_games_and_skips_bad_lines():
    done = oracle([EMPTY, CLASH, "", "A... .... .... ....", "oops", FINISHED], "--roots-only")
    assert json_lines(done.stdout) == [
        {"qfen": EMPTY, "won": False, "score": -9990},
        {"qfen": "A... .... .... ....", "won": True, "score": 9991},
        {"qfen": FINISHED, "won": False, "score": -10_000},
    ]
    assert [line[:16] for line in done.stderr.splitlines()] == ["skipped: line 2:", "skipped: line 5:"]


@pytest.mark.parametrize("cut", [0, 1, 20])
def test_appending_resumes_even_after_a_killed_run(tmp_path, cut):
    qfens, file = [known["qfen"] for known in KNOWN_ANSWERS[:6]], tmp_path / "solved.jsonl"
    assert not oracle(qfens[:3], "--append-to", file).stdout
    os.truncate(file, file.stat().st_size - cut)
    oracle(qfens * 2, "--append-to", file)
    assert file.read_text() == oracle(qfens).stdout


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("precious", "is not the oracle's output"),
        (f'{{"qfen":"{EMPTY}","note":"mine"', "is not the oracle's output"),
        (f'{{"qfen":"{EMPTY}","won":false,"score":-9990}}\n', "add --roots-only"),
    ],
)
def test_it_does_not_append_to_some_other_file(tmp_path, content, cause):
    (notes := tmp_path / "notes").write_text(content)
    assert cause in oracle([EMPTY], "--append-to", notes, status=1).stderr
    assert notes.read_text() == content


@pytest.mark.parametrize("line", [2, 1000, 2000])
def test_appending_checks_rows_all_through_the_file(tmp_path, line):
    rows = [f'{{"qfen":"{EMPTY}","won":false,"score":-9990}}\n'] * 2500
    rows[line - 1] = rows[0].replace("-9990", "-9992")
    (file := tmp_path / "solved.jsonl").write_text("".join(rows))
    done = oracle([OPENED], "--roots-only", "--append-to", file, status=1)
    assert f"line {line} of {file} does not hold" in done.stderr


def test_bytes_that_are_not_text_are_one_more_bad_line():
    done = run(stdin=f"{EMPTY}\n\xff\n{OPENED}\n".encode("latin-1"), program=ORACLE)
    assert ([row["qfen"] for row in json_lines(done.stdout)], done.stderr[:16]) == (
        [EMPTY, OPENED],
        "skipped: line 2:",
    )
