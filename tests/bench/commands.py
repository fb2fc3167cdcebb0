"""Every command, with its start-up, on a job of usual size and on one ten times as large."""

import os
import shutil
import subprocess
import time
from random import Random

from django.db import connection

from tests.bench.rig import Row, growth
from tests.bench.staff import table
from tests.sites import Site

QUERY = ("--target", "Class", "--query", "Kind0=red", "--query", "Size0=52")


def _timed(site, *arguments):
    start, command = time.perf_counter(), [*site.program, *map(str, arguments)]
    subprocess.run(command, env=site.env, cwd=site.folder, check=True, stdout=subprocess.DEVNULL, timeout=900)
    return time.perf_counter() - start


def _solve(site, scale):
    (path := site.folder / "table.csv").write_bytes(table(10_000 * scale))
    return _timed(site, "solve", path, *QUERY)


def _mark(site, scale):
    """Every answer is a guess, which is the most work for the marker."""
    (data := site.folder / "table.csv").write_bytes(table(14, 1, 1))
    random = Random(scale)
    steps = [f"{step}(Class={label})" for step in ("P", "score", "posterior") for label in "abc"]
    rows = [[f"s{n}", *(f"{random.random():.3f}" for _ in steps)] for n in range(100 * scale)]
    (sheets := site.folder / "sheets.csv").write_text("\n".join(map(",".join, [["student", *steps], *rows])))
    return _timed(site, "mark", data, *QUERY, "--answers", sheets)


def _start(site, command="serve"):
    start = time.perf_counter()
    with site.serving(command):
        return time.perf_counter() - start


def _move(site, url):
    connection.cursor().execute("CREATE DATABASE bench_moved")
    try:
        return _timed(
            Site(site.folder, DATABASE_URL=f"{url.rpartition('/')[0]}/bench_moved"), "move_to_postgres"
        )
    finally:
        connection.cursor().execute("DROP DATABASE bench_moved")


async def every_command(rig):
    folder = rig.site.folder / "commands"
    usual, large = Site(folder / "usual"), Site(folder / "large")
    try:
        yield Row("demo, until it answers (s)", _start(usual, "demo"))
        yield growth("solve, 10,000 rows × 20 columns", _solve(usual, 1), _solve(usual, 10))
        yield growth("mark, 100 sheets", _mark(usual, 1), _mark(usual, 10))
        for command in ("export", "import"):
            seconds = [
                _timed(rig.site, command, c.pk, folder / f"{c.pk}.zip") for c in (rig.usual, rig.large)
            ]
            yield growth(f"{command} a course of 100 students", *seconds)
        if url := os.environ["DATABASE_URL"]:
            yield Row("backup, 220,000 submissions (s)", _timed(rig.site, "backup", folder / "10"))
            _timed(large, "restore", folder / "10")
            yield Row("move_to_postgres, 220,000 submissions (s)", _move(large, url))
        else:
            small = _timed(usual, "restore", rig.site.folder / "usual.backup")
            backups = [
                _timed(site, "backup", folder / name) for site, name in ((usual, "1"), (rig.site, "10"))
            ]
            yield growth("backup, 20,000 submissions", *backups)
            yield growth("restore, 20,000 submissions", small, _timed(large, "restore", folder / "10"))
            yield growth("serve, until it answers", _start(usual), _start(large))
    finally:
        shutil.rmtree(folder)
