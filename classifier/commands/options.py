"""The options that `solve` and `mark` share."""

from argparse import ArgumentTypeError
from fractions import Fraction

from classifier.engine.table import ColumnType
from classifier.tables import numerals

from .running import Parser

_TYPES = {
    ColumnType.NUMERIC: "read this column as numbers, with a Gaussian for each class",
    ColumnType.CATEGORICAL: "read this column as categories",
    ColumnType.TEXT: "read this column word by word",
}


def make_parser(command: str, description: str) -> Parser:
    parser = Parser(prog=f"bayeslab {command}", description=description, allow_abbrev=False)
    add = parser.add_argument
    add("data", metavar="DATA", help="a CSV, TSV, xlsx, xls, ods or ARFF file")
    add("--target", required=True, metavar="COL", help="the column of classes")
    add(
        "--query",
        action="append",
        default=[],
        metavar="COL=VALUE",
        help="one feature of the case to classify",
    )
    either = parser.add_mutually_exclusive_group().add_argument
    either(
        "--smoothing", type=_amount, default=Fraction(1), metavar="K", help="add K to each cell (default: 1)"
    )
    either("--m-estimate", type=_amount, metavar="M", help="use an m-estimate instead")
    add("--smooth-prior", action="store_true", help="smooth the class counts too")
    add(
        "--variance",
        choices=("sample", "population"),
        default="sample",
        help="divide by n - 1 (default) or n",
    )
    for type, meaning in _TYPES.items():
        add(f"--{type}", action="append", default=[], metavar="COL", help=meaning)
    add("--decimal-mark", choices=("point", "comma"), help="settle what a cell such as 1,234 means")
    add("--no-header", action="store_true", help="the first row is data, and the columns are 1, 2, ...")
    add("--json", action="store_true", help="print JSON")
    return parser


def _amount(typed: str) -> Fraction:
    """A number from 0, as a decimal or a fraction."""
    sides = [numerals.parse(side.strip()) for side in typed.split("/", 1)]
    numbers = [
        Fraction(n.value(".")) for n in sides if n and not n.unit and not (n.ambiguous and "," in typed)
    ]
    if len(numbers) < len(sides) or min(numbers) < 0 or 0 in numbers[1:]:
        raise ArgumentTypeError(f"“{typed}” is not a number from 0, such as 1, 0.5 or 1/3")
    return numbers[0] / numbers[1] if numbers[1:] else numbers[0]
