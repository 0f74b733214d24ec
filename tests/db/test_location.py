import pytest

from quantik_tablebase.db.location import choose_table, choose_tables
from quantik_tablebase.game import RulesError


@pytest.fixture
def defaults(table_path):
    return table_path, table_path.with_name("quantik-no-repeats-v2.lmdb")


def test_with_no_name_the_default_tables_are_chosen(defaults):
    standard, no_repeats = (defaults[0], "standard", True), (defaults[1], "no-repeats", True)
    assert (choose_table(None, None), choose_table(None, "no-repeats")) == (standard, no_repeats)
    assert choose_tables([], "no-repeats", every_game=True) == [standard, no_repeats]


def test_a_name_comes_before_the_variable_and_neither_is_a_default(defaults, tmp_path, monkeypatch):
    monkeypatch.setenv("QUANTIK_TABLE", str(tmp_path / "one"))
    assert choose_tables(None, None, every_game=True) == [(tmp_path / "one", None, False)]
    assert choose_table(tmp_path / "two", "standard") == (tmp_path / "two", "standard", False)
    assert choose_table(defaults[1], None) == (defaults[1], "no-repeats", False)


def test_rules_are_required_only_of_a_table_that_is_alone(tmp_path):
    paths = [tmp_path / "one", tmp_path / "two"]
    assert [choice.rules for choice in choose_tables(paths, "no-repeats")] == [None, None]
    with pytest.raises(RulesError, match="no rules named ''"):
        choose_tables(paths, "")
