"""Times the real server over HTTP on loopback. With TEST_DATABASE_URL set, it runs on that PostgreSQL."""

import argparse
import asyncio
import json
import os
import resource
import signal
import sys
import tempfile
from importlib import import_module
from pathlib import Path

import django

from tests.sites import Site

# In the order in which they run: later rows go on from the sheets of earlier ones.
ROWS = {
    "open": "students.first_open",
    "draft": "students.drafts",
    "submit": "students.submit",
    "rush": "students.rush",
    "exam": "students.exam",
    "weight": "students.weight",
    "lists": "staff.lists",
    "regrade": "staff.regrade",
    "lab": "staff.lab",
    "import": "staff.importing",
    "sign-in": "students.signing_in",
    "commands": "commands.every_command",
    "pages": "pages.every_page",
    "chores": "chores.every_chore",
    "lms": "lms.from_an_lms",
}
CLASSES = {"Usual class": 100, "Large class": 1000}


def options():
    parser = argparse.ArgumentParser(prog="python -m tests.bench", description=__doc__)
    parser.add_argument("--rows", nargs="+", choices=ROWS, default=list(ROWS), help="run only these")
    parser.add_argument("--json", type=Path, help="write the rows to this file too")
    parser.add_argument("--keep", type=Path, help="build the site in this folder, or reuse the one there")
    parser.add_argument(
        "--hall", type=int, default=1000, choices=(100, 300, 1000), help="students who take part"
    )
    return parser.parse_args()


def classes(site):
    from django.core.management import call_command

    from bayeslab.accounts.models import User
    from bayeslab.courses.models import Course
    from tests.bench.seeding import make_class

    call_command("migrate", verbosity=0)
    User.objects.get_or_create(username="admin", is_staff=True, is_superuser=True)
    for title, size in CLASSES.items():
        if not Course.objects.filter(title=title).exists():
            print(f"Building a term's work for {size:,} students…", file=sys.stderr, flush=True)
            make_class(title, size)
            if size == min(CLASSES.values()) and not site.env["DATABASE_URL"]:
                site.run("backup", site.folder / "usual.backup").check_returncode()
    if site.env["DATABASE_URL"]:
        django.db.connection.cursor().execute("VACUUM ANALYZE")  # As autovacuum would have by now.
    return [Course.objects.filter(title=title).earliest("pk") for title in CLASSES]


async def measure(rig, chosen):
    rows = await rig.measure_floor()
    print(f"{'':<62}{'measured':>10} {'goal':>9}", *rows, sep="\n", flush=True)
    for module, function in (place.split(".") for name, place in ROWS.items() if name in chosen):
        async for row in getattr(import_module(f"tests.bench.{module}"), function)(rig):
            print(row, flush=True)
            rows.append(row)
    return rows


def run(folder, chosen):
    site = Site(folder.resolve(), DATABASE_URL=os.environ.get("TEST_DATABASE_URL", ""))
    os.environ.clear()
    # Queries are made only between timings, so they hold up nothing in the event loop.
    os.environ.update(site.env, DJANGO_SETTINGS_MODULE="bayeslab.settings", DJANGO_ALLOW_ASYNC_UNSAFE="1")
    django.setup()
    from bayeslab.attempts.models import Submission
    from tests.bench.rig import Rig

    usual, large = classes(site)
    print(
        f"{django.db.connection.display_name}, {Submission.objects.count():,} submissions, "
        f"{os.cpu_count()} cores, load average {os.getloadavg()[0]:.1f}"
    )
    with site.serving() as server:
        return asyncio.run(measure(Rig(site, server, usual, large, chosen.hall), chosen.rows))


def main():
    chosen = options()
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # So that the server is stopped too.
    most = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (8192 if most < 0 else min(most, 8192), most))
    with tempfile.TemporaryDirectory(prefix="bayeslab-bench-") as folder:
        rows = run(chosen.keep or Path(folder), chosen)
    print(f"{sum(not row.met for row in rows)} of {sum(row.goal is not None for row in rows)} goals missed.")
    if chosen.json:
        chosen.json.write_text(json.dumps([row.to_json() for row in rows], indent=1))


if __name__ == "__main__":
    main()
