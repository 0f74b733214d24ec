"""Time each interface beside a baseline.

`files` needs Node, `page` needs Chromium, and `http` needs Linux, wrk and nginx.
"""

import os
import platform
import random
import shutil
import tempfile
from pathlib import Path

import click

from quantik_tablebase.builder import build_table
from quantik_tablebase.constants import RULES
from quantik_tablebase.db.location import TABLE_VARIABLE
from quantik_tablebase.runtime.cores import core_count
from tests.nginx import NGINX

from .commands import time_commands
from .library import time_library
from .one_file import time_one_file_readers
from .page import CHROMIUM, time_page
from .report import Report
from .serving import time_serving
from .workload import Workload

SECTIONS = {
    "library": time_library,
    "files": time_one_file_readers,
    "page": time_page,
    "cli": time_commands,
    "http": time_serving,
}


@click.command(help=__doc__)
@click.argument("sections", nargs=-1, type=click.Choice(list(SECTIONS)))
@click.option("--seed", default=random.getrandbits(32), help="Fresh by default.")
def main(sections: tuple[str, ...], seed: int) -> None:
    sections = sections or tuple(SECTIONS)
    if "http" in sections and not (shutil.which("wrk") and NGINX):
        raise click.ClickException(
            "install wrk and nginx for the HTTP rows, or run make bench ARGS='library cli'"
        )
    if "page" in sections and not CHROMIUM:
        raise click.ClickException(
            "install chromium for the explorer's rows, or leave out the section `page`"
        )
    print(f"Seed {seed}; {core_count()} {platform.machine()} cores; Python {platform.python_version()}")
    with tempfile.TemporaryDirectory() as folder:
        for name in TABLE_VARIABLE, "PYTHONDONTWRITEBYTECODE", "PYTHONUNBUFFERED":
            os.environ.pop(name, None)
        os.environ["XDG_CACHE_HOME"] = folder
        for rules in RULES:
            build_table(rules=rules)
        work, report = Workload(seed, Path(folder)), Report()
        for section in sections:
            SECTIONS[section](report, work)
    report.print_guards()
    if report.misses:
        raise click.ClickException("\n".join(["some guards failed", *report.misses]))


if __name__ == "__main__":
    main()
