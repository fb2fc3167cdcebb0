"""A text feature: word counts (multinomial), or each word present or absent (Bernoulli)."""

from collections import Counter

from ...counting import words_of
from ...formula import Formula
from ...refusal import Refusal
from ...table import listing
from ...tally import Words
from ...worksheet import Exhibit, Place, Rows
from .estimate import Cell, add_estimates, refuse_empty_class
from .mistakes import ABSENT_WORDS_IGNORED
from .model import Factor, Model


def add_words(model: Model, slot: str, feature: Words) -> list[Factor]:
    name, bernoulli = feature.name, model.conventions.bernoulli
    if not feature.vocabulary:
        raise Refusal(f"“{name}” has no words.", "query")
    times, _ = _query_words(model, feature)
    shown = _shown(model, feature)
    cells = tuple(
        _add_counts(model, f"{slot}-w{n}", feature, word, bernoulli or not times or word in times)
        for n, word in enumerate(shown, 1)
    )
    if bernoulli:
        sizes, values, unit = feature.sizes, 2, "rows"
        totals = model.totals(model.absent(sizes))
    else:
        sizes, values, unit = _lengths(feature), len(feature.vocabulary), "words"
        totals = _add_lengths(model, slot, name, sizes)
    refuse_empty_class(model, name, sizes)
    estimates = add_estimates(model, slot, name, cells, values, totals, sum(sizes), unit)

    factors = []
    for word, cell, terms in zip(shown, cells, estimates, strict=True):
        if word in times:
            factors.append(Factor(cell.slot, cell.value, terms, 1 if bernoulli else times[word]))
        elif bernoulli and name in model.query:
            absent = tuple(1 - term for term in terms)
            factors.append(Factor(cell.slot, f"no {cell.value}", absent, forgotten=ABSENT_WORDS_IGNORED))
    return factors


def describe_words(model: Model, feature: Words) -> str:
    rule = f"Split “{feature.name}” into words at spaces and punctuation, ignoring case. "
    if model.conventions.bernoulli:
        rule += "Each word of the vocabulary is a feature with two values, present and absent."
    else:
        rule += "Count every use of a word; the feature's values are all the words of the vocabulary."
    if unknown := _query_words(model, feature)[1]:
        rule += f" Left out, being outside the vocabulary: {listing(unknown)}."
    return rule


def word_counts(model: Model, feature: Words) -> Exhibit:
    """What a student needs when the texts themselves are not shown."""
    bernoulli = model.conventions.bernoulli
    counts = feature.documents if bernoulli else feature.counts
    rows = [(feature.vocabulary[word], *map(str, counts[word])) for word in _shown(model, feature)]
    total = ("All texts", *feature.sizes) if bernoulli else ("All words", *_lengths(feature))
    caption = f"{feature.name}: a vocabulary of {len(feature.vocabulary):,} words"
    return Exhibit(caption, ("Word", *model.tally.classes), (*rows, tuple(map(str, total))))


def _lengths(feature: Words) -> tuple[int, ...]:
    return tuple(map(sum, zip(*feature.counts, strict=True)))


def _query_words(model: Model, feature: Words) -> tuple[Counter[int], list[str]]:
    """How often the query uses each word of the vocabulary, and its other words."""
    index = {word.casefold(): at for at, word in enumerate(feature.vocabulary)}
    words = words_of(model.query.get(feature.name, ""))
    known = Counter(index[word.casefold()] for word in words if word.casefold() in index)
    return known, list(dict.fromkeys(word for word in words if word.casefold() not in index))


def _shown(model: Model, feature: Words) -> list[int]:
    """The query's words; then the rest, where the model or a question with no query needs them."""
    times, _ = _query_words(model, feature)
    if feature.name in model.query and not model.conventions.bernoulli:
        return list(times)
    return [*times, *(word for word in range(len(feature.vocabulary)) if word not in times)]


def _add_counts(model: Model, slot: str, feature: Words, at: int, used: bool) -> Cell:
    name, word, bernoulli = feature.name, feature.vocabulary[at], model.conventions.bernoulli
    counted = f"the texts that contain “{word}”" if bernoulli else f"every use of “{word}”"
    rows = tuple(Rows(c.rows, column=name) for c in model.classes)
    counts = tuple(
        model.add_count(
            f"count-{slot}-{c.slot}",
            f"count({name}={word},{c.name})",
            (feature.documents if bernoulli else feature.counts)[at],
            c,
            Place(f"Counts: {name}", word, c.label),
            f"Count {counted} in the rows with {c.name}.",
            rows[c.at],
            "count" if used else "other-count",
        )
        for c in model.classes
    )
    return Cell(slot, word, counts, used, rows)


def _add_lengths(model: Model, slot: str, name: str, sizes: tuple[int, ...]) -> tuple[Formula, ...]:
    return tuple(
        model.add_count(
            f"words-{slot}-{c.slot}",
            f"words({name}|{c.name})",
            sizes,
            c,
            Place(f"Counts: {name}", "All words", c.label),
            f"Count all the words, repeats included, in the rows with {c.name}.",
            Rows(c.rows, column=name),
            "count",
        )
        for c in model.classes
    )
