"""The `bayeslab` command."""

import os
import sys
import tempfile
from importlib import import_module

# These need no database and no set-up, so they run without Django.
STANDALONE = ("solve", "mark")

OVERVIEW = """\
usage: bayeslab COMMAND [options]

  demo               serve a sample course to look around in
  serve              serve your site
  solve              print the worked naive Bayes solution for a table
  mark               mark answers collected elsewhere
  export             write a course's datasets, questions and assignments as text files
  import             read such files into a course
  backup             copy the site to one file, while it runs
  restore            fill the site from a backup
  move_to_postgres   copy a SQLite site to PostgreSQL

`bayeslab help COMMAND` gives a command's options.
Django's own commands work too: `bayeslab help --commands` lists them."""


def _run_django(arguments: list[str]) -> None:
    os.environ["DJANGO_SETTINGS_MODULE"] = "bayeslab.settings"
    from django.core.exceptions import ImproperlyConfigured
    from django.core.management import execute_from_command_line
    from django.db import DatabaseError

    try:
        import_module("bayeslab.settings")
    except ImproperlyConfigured as error:
        sys.exit(str(error))
    try:
        execute_from_command_line(["bayeslab", *arguments])
    except DatabaseError as error:
        if "--traceback" in arguments:
            raise
        advice = "If the site is new or has been upgraded, run `bayeslab serve` first."
        sys.exit(f"The database could not be used: {str(error).strip()}\n{advice}")


def _run_demo(arguments: list[str]) -> None:
    """Replace every setting before Django reads it, so that the demo cannot reach a real site."""
    for name in [name for name in os.environ if name.startswith("BAYESLAB_") or name == "DATABASE_URL"]:
        del os.environ[name]
    with tempfile.TemporaryDirectory(prefix="bayeslab-demo-", ignore_cleanup_errors=True) as folder:
        os.environ.update(BAYESLAB_DATA_DIR=folder, BAYESLAB_DEMO="1")
        _run_django(arguments)


def main() -> None:
    match sys.argv[1:]:
        case [] | ["help" | "--help" | "-h"]:
            print(OVERVIEW)
        case ["version" | "--version"]:
            from importlib.metadata import version

            print(f"BayesLab {version('bayeslab')}")
        case ["help", command] if command in STANDALONE:
            sys.exit(import_module(f"classifier.commands.{command}").main(["--help"]))
        case [command, *options] if command in STANDALONE:
            sys.exit(import_module(f"classifier.commands.{command}").main(options))
        case ["demo", *_]:
            _run_demo(sys.argv[1:])
        case arguments:
            _run_django(arguments)
