"""Runs the benchmarks, and writes each one's table into docs/performance.md. Run it on an idle machine."""

from importlib import import_module

import click
import pytest

from tests.bench import tables
from tests.support.releases import LAST_RELEASE, ROOT

PAGE = ROOT / "docs/performance.md"
BENCHMARKS = (
    "serving",
    "advancing",
    "neighbours",
    "ticking",
    "storage",
    "streaming",
    "ageing",
    "memory",
    "scaling",
    "forecast",
    "house",
    "atlas",
    "encounters",
    "campaign",
    "features",
    "browser",
    "revision",
)


@click.command(help=__doc__)
@click.argument("names", nargs=-1, type=click.Choice(BENCHMARKS))
@click.option("--against", default=LAST_RELEASE, show_default=True, help="The commit that `revision` compares with.")
@click.option("--print-only", is_flag=True, help="Leave the page as it is.")
def main(names, against, print_only):
    print(tables.HEADING)
    for name in names or BENCHMARKS:
        run, rows = import_module(f"tests.bench.{name}").run, []
        try:
            for result in run(against) if name == "revision" else run():
                rows.append(tables.row(*result))
                print(rows[-1], flush=True)
        except pytest.skip.Exception as missing:
            raise click.ClickException(missing.msg) from None
        if not print_only:
            PAGE.write_bytes(tables.with_table(PAGE.read_text("utf-8"), name, rows).encode())


# The pool's processes import this module too.
if __name__ == "__main__":
    main()
