"""`python -m tests.bench [NAME ...]` prints the table in docs/performance.md. Run it on an idle machine."""

import sys
from importlib import import_module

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
)


def main(names):
    if unknown := set(names) - set(BENCHMARKS):
        sys.exit(f"There is no benchmark called {', '.join(unknown)}. There are: {', '.join(BENCHMARKS)}.")
    print("| Work | Measured | Target | Met |\n|---|---|---|---|")
    for name in names or BENCHMARKS:
        for work, measured, target, met in import_module(f"tests.bench.{name}").run():
            print(
                f"| {work} | {measured} | {target} | {'' if met is None else 'yes' if met else '**no**'} |", flush=True
            )


# The pool's processes import this module too.
if __name__ == "__main__":
    main(sys.argv[1:])
