"""The question page's form, for any kind."""

from collections.abc import Callable, Mapping
from fractions import Fraction
from typing import Any, Self

from django import forms
from django.http import QueryDict

from classifier.content.settings import FIGURES, share, weight
from classifier.engine.fields import Field, FieldType
from classifier.engine.kind import Kind
from classifier.engine.numbers import terminates, written
from classifier.engine.problem import Problem
from classifier.engine.refusal import Refusal
from classifier.engine.scheme import Scheme
from classifier.models import Dataset, Question

from .defaults import starting_problem
from .setting_fields import Paragraphs, form_field

SETTING = "set_"
MARKING = ("figures", "arithmetic", "follow_through", "imprecise", "hint_cost")
_OF_THE_DATASET = (FieldType.COLUMN, FieldType.COLUMNS, FieldType.QUERY)


class _Rational(forms.CharField):
    def __init__(self, read: Callable[[str], Fraction], **options: Any) -> None:
        super().__init__(max_length=30, widget=forms.TextInput({"class": "short"}), **options)
        self.read = read

    def clean(self, value: Any) -> Fraction:
        try:
            return self.read(super().clean(value))
        except Refusal as refusal:
            raise forms.ValidationError(str(refusal)) from None


class QuestionForm(forms.Form):
    """Always bound: to what was posted, or to a question's own values."""

    title = forms.CharField(max_length=200)
    prompt = Paragraphs(
        3,
        label="Prompt (optional)",
        required=False,
        help_text="Markdown, with mathematics as $P(A \\mid B)$.",
    )
    variation = forms.ChoiceField(label="Numbers", required=False, widget=forms.RadioSelect)
    aims = forms.MultipleChoiceField(label="Aims", required=False, widget=forms.CheckboxSelectMultiple)
    why = Paragraphs(
        2,
        label="Closing written question",
        required=False,
        help_text="Such as “Why is smoothing needed here?” You mark the answers yourself.",
    )
    why_weight = _Rational(weight, label="Its weight", help_text="A step counts 1.")
    figures = forms.IntegerField(
        label="Significant figures required", min_value=FIGURES[0], max_value=FIGURES[-1]
    )
    arithmetic = forms.BooleanField(label="Students may type arithmetic, such as 3/7 * 2/7", required=False)
    follow_through = _Rational(
        share, label="Credit for follow-through", help_text="A step worked soundly from an earlier mistake."
    )
    imprecise = _Rational(share, label="Credit for too few figures")
    hint_cost = _Rational(share, label="Cost of each hint", help_text="A share of its step’s marks.")

    def __init__(self, values: Mapping[str, Any], kind: Kind, datasets: list[Dataset]) -> None:
        super().__init__(values, use_required_attribute=False)
        self.kind, self.dataset = kind, None
        if kind.uses_dataset:
            by_id = {str(dataset.pk): dataset for dataset in datasets}
            self.fields["dataset"] = forms.ChoiceField(
                choices=[(pk, each.name) for pk, each in by_id.items()]
            )
            self.dataset = by_id.get(str(self["dataset"].data), datasets[0])
        data = self.dataset.data if self.dataset else None
        self.target = values.get(self.add_prefix(f"{SETTING}target"), "")
        if data and not self.target and any(field.name == "target" for field in kind.fields):
            self.target = data.names[-1]
        for field in kind.fields:
            self.fields[SETTING + field.name] = form_field(field, data, self.target)
        ways = [(code, variation.title) for code, variation in kind.variations.items()]
        own = "Your whole table, the same for everyone" if kind.uses_dataset else "The same for everyone"
        ways.sort(key=lambda way: not kind.variations[way[0]].shared)
        self.fields["variation"].choices = [("", own), *ways]  # type: ignore[attr-defined]
        self.fields["aims"].choices = [(code, aim.title) for code, aim in kind.aims.items()]  # type: ignore[attr-defined]

    def add_prefix(self, field_name: str) -> str:
        # The preview's blanks are in the same form, named by their slots, which have no underscore.
        return f"_{field_name}"

    @classmethod
    def of(cls, question: Question, datasets: list[Dataset]) -> Self:
        problem, scheme = question.problem, question.scheme
        values = {
            **{name: getattr(question, name) for name in ("title", "prompt", "why")},
            **{SETTING + name: value for name, value in problem.kind.complete(problem.settings).items()},
            **{
                name: _percent(getattr(scheme, name)) for name in ("follow_through", "imprecise", "hint_cost")
            },
            "dataset": question.dataset_id,
            "variation": problem.variation,
            "aims": list(problem.aims),
            "figures": scheme.figures,
            "arithmetic": scheme.arithmetic,
            "why_weight": str(scheme.why_weight),
        }
        return cls({f"_{name}": value for name, value in values.items()}, problem.kind, datasets)

    @classmethod
    def posted(cls, post: QueryDict, kind: Kind, datasets: list[Dataset], dataset_before: int | None) -> Self:
        """With another dataset chosen, the settings that name its columns start afresh."""
        form = cls(post, kind, datasets)
        if not form.dataset or form.dataset.pk == dataset_before:
            return form
        fresh = starting_problem(kind, form.dataset)
        values = {bound.html_name: bound.data for bound in form}
        for field in kind.fields:
            if field.type in _OF_THE_DATASET:
                values[form.add_prefix(SETTING + field.name)] = fresh.settings[field.name]
        chosen = kind.variations.get(post.get("_variation", ""))
        if not chosen or chosen.shared:
            values["_variation"] = fresh.variation
        return cls(values, kind, datasets)

    def settings_shown(self, where: str) -> list[forms.BoundField]:
        """The settings that are "plain", "advanced" or "varying". One in use is never folded away."""
        return [self[SETTING + field.name] for field in self.kind.fields if self._place(field) == where]

    def _place(self, field: Field) -> str:
        if field.varying:
            return "varying"
        unchanged = self.cleaned_data.get(SETTING + field.name) == field.default
        return "advanced" if field.advanced and unchanged else "plain"

    def marking_is_usual(self) -> bool:
        return all(self.cleaned_data.get(name) == getattr(Scheme(), name) for name in MARKING)

    def problem(self) -> Problem:
        """With no steps chosen yet."""
        data = self.cleaned_data
        settings = {field.name: data[SETTING + field.name] for field in self.kind.fields}
        aims = tuple(data["aims"]) if data["variation"] else ()
        return Problem(self.kind.code, settings, variation=data["variation"], aims=aims)

    def scheme(self, weights: Mapping[str, Fraction]) -> Scheme:
        return Scheme(weights, **{name: self.cleaned_data[name] for name in (*MARKING, "why_weight")})

    def refuse(self, refusal: Refusal) -> None:
        """Put the engine's refusal at the field that it names."""
        names = [name for name in (f"{SETTING}{refusal.field}", refusal.field) if name in self.fields]
        self.add_error(names[0] if names else None, str(refusal))


def _percent(part: Fraction) -> str:
    return f"{written(part * 100)}%" if terminates(part * 100, 4) else str(part)
