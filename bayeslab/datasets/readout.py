"""An upload as read under its author's settings."""

from dataclasses import dataclass, replace

from classifier.engine.refusal import Refusal
from classifier.tables import Grid, Survey
from classifier.tables.columns import ColumnReading
from classifier.tables.grid import NoTable, Source

from .models import Upload

SAMPLE_ROWS = 8


@dataclass(frozen=True)
class Readout:
    source: Source
    grid: Grid | None = None  # with the cells of only its first rows
    columns: tuple[ColumnReading, ...] = ()
    problem: str = ""
    fatal: bool = False  # the file could not even be opened


# Uploading, previewing and saving each need the same one, and a large file takes a second to read.
_latest: dict[str, Readout] = {}


def readout_of(upload: Upload) -> Readout:
    """For a saved upload, whose content is fetched only if it has to be read."""
    key = repr((upload.pk, upload.created_at, upload.layout(), upload.choices()))
    if (readout := _latest.get(key)) is None:
        _latest.clear()
        readout = _read(upload)
        if not readout.fatal:  # A workbook that took too long to open deserves another try.
            _latest[key] = readout
    return readout


def _read(upload: Upload) -> Readout:
    try:
        grid = upload.grid()
    except NoTable as refusal:
        return Readout(refusal.source, problem=str(refusal))
    except Refusal as refusal:
        return Readout(Source(), problem=str(refusal), fatal=True)
    try:
        survey = Survey(grid, upload.choices())
    except Refusal as refusal:
        return Readout(grid.source, problem=str(refusal))
    sample = replace(survey.grid, columns=tuple(column[:SAMPLE_ROWS] for column in survey.grid.columns))
    return Readout(grid.source, sample, tuple(map(survey.read, sample.header)))
