"""Each benchmark's table in docs/performance.md, which lies between two comments that name the benchmark."""

import re

HEADING = "| Work | Measured | Target | Met |\n|---|---|---|---|"


def row(work, measured, target, met):
    return f"| {work} | {measured} | {target} | {'' if met is None else 'yes' if met else '**no**'} |"


def with_table(page, name, rows):
    """The page with that benchmark's table replaced."""
    start, end = f"<!-- Written by `python -m tests.bench {name}`. -->\n", f"<!-- End of {name}. -->"
    table = "\n".join([HEADING, *rows])
    page, found = re.subn(f"(?s){re.escape(start)}.*?{re.escape(end)}", lambda _: f"{start}\n{table}\n\n{end}", page)
    if found != 1:
        raise LookupError(f"The page needs these two lines, once, where the table belongs:\n{start}{end}")
    return page
