import doctest
from pathlib import Path

MANUAL = Path(__file__).parents[4] / "docs" / "rules.md"


def test_the_example_in_the_manual_runs():
    failed, attempted = doctest.testfile(str(MANUAL), module_relative=False, encoding="utf-8")
    assert attempted
    assert not failed
