"""Everything on the lab's page, worked out from its address."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

from django.http import QueryDict
from markupsafe import Markup

from bayeslab.courses.access import Access
from classifier.engine.data import Data
from classifier.engine.exploring.experiment import Experiment
from classifier.engine.kinds.naive_bayes import KIND
from classifier.engine.refusal import Refusal
from classifier.engine.table import Table, no_such_column
from classifier.engine.tally import Words
from classifier.models import Dataset

from . import choosing, permission
from .address import Address
from .panels import PANELS
from .rows import Rows, check_size, read_pasted

MOST_SMOOTHING = 1_000_000
MOST_CASE = 1_000  # characters
MOST_WORD_CELLS = 1_000
_SHORT = 40  # rows


@dataclass(frozen=True, eq=False)
class Bench:
    """Opening it raises a Refusal only if there is no data to show. Any other is its `problem`."""

    address: Address
    dataset: Dataset | None
    notes: tuple[str, ...]
    closed: str  # why students cannot open it
    editable: bool
    rows: Rows | None
    data: Data  # without the edits, if one of them cannot be read
    targets: list[str]
    problem: Refusal | None

    @classmethod
    def open(cls, here: Access, sent: QueryDict) -> Self:
        address = Address.read(sent)
        permission.check_own_data(here, address)
        dataset, closed = (None, "") if address.pasted else _dataset(here, address.dataset)
        original, notes = (dataset.data, ()) if dataset else read_pasted(address.pasted)
        data, rows, problem = original, None, None
        editable = isinstance(original, Table) and permission.may_enter_data(here)
        if isinstance(original, Table):
            rows = Rows.read(original, address.edits, sent)
            rows = Rows(original, {}) if "undo" in sent else rows
            page = rows.pages(editable) if "add" in sent else min(address.page, rows.pages(editable))
            address = replace(address, edits=rows.packed, page=page)
            permission.check_own_data(here, address)
            try:
                data = rows.table()
            except Refusal as refusal:
                problem = refusal
        if address.has_own_data and not closed:
            closed = permission.why_closed(here, data)
            permission.refuse_if_closed(here, bool(closed))
        if not (targets := choosing.targets(original)):
            raise Refusal(f"No column can be the class: that takes 2 to {choosing.MOST_CLASSES} categories.")
        address = _completed(address, data, targets, dataset.target if dataset else "")
        address = address.sealed(here.course.pk) if here.is_staff else address
        if not address.fits:
            problem = Refusal("That is more than a link can hold. Undo some edits, or shorten the case.")
        return cls(address, dataset, notes, closed, editable, rows, data, targets, problem)

    @property
    def name(self) -> str:
        return self.dataset.name if self.dataset else "Pasted data"

    @cached_property
    def features(self) -> list[choosing.Feature]:
        return choosing.features(self.data, self.address.target)

    @cached_property
    def classes(self) -> tuple[str, ...]:
        return tuple(choosing.classes(self.data, self.address.target))

    @cached_property
    def outcome(self) -> Experiment | Refusal:
        # Counts are quicker. Only the PDFs' points and a short table's written-out sums need the rows.
        show = "rows" if self.address.view == "tables" or self.data.size <= _SHORT else "counts"
        experiment = Experiment(KIND.complete({**self.address.settings, "show": show}), self.data)
        try:
            self._check(experiment)
        except Refusal as refusal:
            return refusal
        return experiment

    @property
    def experiment(self) -> Experiment | None:
        return self.outcome if isinstance(self.outcome, Experiment) else None

    @property
    def refusal(self) -> Refusal | None:
        return self.outcome if isinstance(self.outcome, Refusal) else None

    def panel(self) -> Markup:
        if not self.experiment:
            return Markup()
        try:
            return PANELS[self.address.view].draw(self.experiment, self.address)
        except Refusal as refusal:
            return Markup('<div class="empty"><p>{}</p></div>').format(refusal)

    def _check(self, experiment: Experiment) -> None:
        if self.problem:
            raise self.problem
        if not experiment.case:
            raise Refusal("Give the case a value for at least one feature.", "query")
        offered = [feature.name for feature in self.features]
        for name, value in experiment.case.items():
            if name not in offered:
                raise no_such_column(name, offered)
            if len(value) > MOST_CASE:
                raise Refusal(f"Shorten “{name}” in the case to {MOST_CASE:,} characters.", "query")
        if len(self.classes) > choosing.MOST_CLASSES:
            raise Refusal(f"The lab takes up to {choosing.MOST_CLASSES} classes. Undo some edits.")
        if experiment.conventions.strength > MOST_SMOOTHING:
            raise Refusal(f"Smoothing can be at most {MOST_SMOOTHING:,}.", "smoothing")
        if experiment.conventions.bernoulli:
            words = sum(len(f.vocabulary) for f in experiment.counts.features if isinstance(f, Words))
            if words * len(self.classes) > MOST_WORD_CELLS:
                raise Refusal("That is too many words for the Bernoulli model here. Use the multinomial.")
        _ = experiment.terms, experiment.posterior


def _dataset(here: Access, pk: int) -> tuple[Dataset, str]:
    dataset = Dataset.objects.filter(bank=here.course.bank_id, pk=pk).first()
    closed = permission.closed_datasets(here, [dataset]).get(pk, "") if dataset else ""
    permission.refuse_if_closed(here, bool(closed) or not dataset)
    if not dataset:
        raise Refusal("That dataset is not in this course. It may have been deleted.")
    check_size(0 if dataset.counts_only else dataset.row_count, dataset.column_count)
    return dataset, closed


def _completed(address: Address, data: Data, targets: list[str], usual: str) -> Address:
    """With a working choice for whatever the address leaves unsaid."""
    target = next(name for name in (address.target, usual, targets[-1]) if name in targets)
    case = choosing.first_case(data, target) if address.case is None else address.case
    classes = len(choosing.classes(data, target))
    return replace(
        address,
        target=target,
        case={name: value for name, value in case.items() if name != target},
        priors=address.priors if len(address.priors) == classes else (f"1/{classes}",) * classes,
        view=address.view if address.view in PANELS else next(iter(PANELS)),
    )
