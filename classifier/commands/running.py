"""What both commands do around their work: one line for bad input, and output that any terminal takes."""

import argparse
import gc
import io
import os
import sys
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import NoReturn

from classifier.engine.refusal import Refusal
from classifier.tables import Grid, limits, read_grid


class Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise Refusal(f"{message}. See {self.prog} --help.")


def run(parser: Parser, argv: Sequence[str], work: Callable[[argparse.Namespace], str]) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    # A large table is millions of objects with no cycles, which the collector would walk again and again.
    gc.disable()
    try:
        print(work(parser.parse_args(argv)), flush=True)
    except Refusal as refusal:
        print(f"{parser.prog}: {printable(str(refusal))}", file=sys.stderr)
        return 1
    except BrokenPipeError:
        # The reader, such as `head`, has had enough. Python would complain again as it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except KeyboardInterrupt:
        return 130
    except MemoryError:
        print(f"{parser.prog}: There is not enough memory for this table.", file=sys.stderr)
        return 1
    finally:
        gc.enable()
    return 0


def printable(text: str) -> str:
    """One line, with nothing from a user's file that a terminal would obey."""
    return text if text.isprintable() else "".join(c if c.isprintable() else " " for c in text)


def tell(notes: Iterable[str]) -> None:
    for note in notes:
        print(f"Note: {printable(note)}", file=sys.stderr)


def open_grid(path: str, *, header: bool = True) -> Grid:
    try:
        with Path(path).open("rb") as file:
            return read_grid(file.read(limits.MAX_BYTES + 1), path, header=header)
    except OSError as error:
        raise Refusal(f"Cannot read {path}: {error.strerror}.") from None
    except Refusal as refusal:
        raise Refusal(f"{path}: {refusal}") from None
