import pytest

from tests.bench.__main__ import BENCHMARKS, PAGE
from tests.bench.tables import HEADING, row, with_table


def test_a_benchmark_replaces_its_own_table_and_no_other():
    def table(name, *rows):
        lines = [f"<!-- Written by `python -m tests.bench {name}`. -->", "", HEADING, *rows, ""]
        return "\n".join([*lines, f"<!-- End of {name}. -->", "", "Some words.", ""])

    rate, size = "| The same | 0.5 | at least 1 | **no** |", "| The same | 2 KB | none |  |"
    page = table("advancing", rate) + table("storage", size, size)
    written = with_table(page, "storage", [row("The same", r"3 \1 KB", "under 4", True)])
    assert written == table("advancing", rate) + table("storage", r"| The same | 3 \1 KB | under 4 | yes |")


def test_the_page_has_one_place_for_each_benchmark():
    page = PAGE.read_text("utf-8")
    for name in BENCHMARKS:
        assert with_table(page, name, ["| A new row |"]).count("| A new row |") == 1
    with pytest.raises(LookupError, match="End of flying"):
        with_table(page, "flying", [])
