"""From an author's question to the numbers in front of a student."""

import json
import secrets
from collections.abc import Collection
from dataclasses import dataclass, field
from functools import lru_cache
from random import Random

from django.db import IntegrityError, OperationalError, transaction

from .engine.instance import Instance
from .engine.problem import Problem
from .engine.variants import Dealer, checked, fingerprint
from .engine.worksheet import Worksheet
from .models import Question, QuestionVersion, Variant
from .models.question import QuestionContent

# Nothing that is mistaken for another character in handwriting, and no vowel to spell a word with.
_CODE_CHARACTERS = "34679CDFHJKMNPRTWX"
_CODE_LENGTH = 6
_REDRAWS = 50


def publish(question: Question) -> QuestionVersion:
    """The question frozen as it stands: its latest version, if nothing has changed. Raises Refusal."""
    checked(question.problem, question.scheme, question.data)
    dealer_of(question).require_variants()
    # Through JSON, as the stored version went: a tuple would not equal the list that comes back.
    content = json.loads(json.dumps(question.content()))
    with transaction.atomic():
        Question.objects.select_for_update().only("pk").get(pk=question.pk)
        latest = question.versions.order_by("number").last()
        if latest and latest.content() == content:
            return latest
        return question.versions.create(number=latest.number + 1 if latest else 1, **content)


def deal(version: QuestionVersion) -> Variant:
    """Numbers for one student or one paper. They are shared only when there are no others to give."""
    dealt = version.variants
    if not version.problem.varies and (shared := dealt.first()):
        return shared
    dealer = dealer_of(version)
    # The first draw is nearly always free, and listing what is taken costs more with every student.
    instance = dealer.draw(_fresh_randomness())
    if instance and not dealer.may_be_practised(instance) and (variant := _stored(version, instance)):
        return variant
    for _ in range(_REDRAWS):
        taken = set(dealt.values_list("fingerprint", flat=True))
        instance = dealer.draw(_fresh_randomness(), taken)
        if taken and (instance is None or dealer.may_be_practised(instance)):
            return dealt.get(fingerprint=secrets.choice(list(taken)))
        if variant := _stored(version, instance or dealer.fallback):
            return variant
    raise OperationalError("Other requests kept taking the same variants.")


def _stored(version: QuestionVersion, instance: Instance) -> Variant | None:
    """None if these numbers, or the code made for them, are taken."""
    variant = Variant(
        version=version,
        code=_new_code(),
        content=instance.to_json(),
        digest=instance.digest,
        fingerprint=fingerprint(instance),
    )
    variant.instance = instance  # Its worksheet is built already.
    try:
        with transaction.atomic():
            variant.save()
    except IntegrityError:
        return None
    return variant


def variant_coded(version: QuestionVersion, typed: str) -> Variant | None:
    """The variant of any version of this question whose code a person has copied from paper."""
    code = "".join(filter(str.isalnum, typed)).upper()
    return Variant.objects.filter(version__question=version.question_id, code=code).last()


def practice_instance(dealer: Dealer, mistake: str = "", graded: Collection[str] = ()) -> Instance:
    """Fresh numbers that nobody is graded on, chosen to show up this mistake. They are not stored.

    `graded` has further fingerprints to avoid. Raises Refusal if the question has no other numbers.
    """
    return _practice_dealer(dealer, mistake).practise(
        _fresh_randomness(), lambda mark: mark in graded or Variant.objects.filter(fingerprint=mark).exists()
    )


_practice_dealer = lru_cache(maxsize=32)(Dealer.for_practice)


def worksheet_of(variant: Variant, version: QuestionVersion) -> Worksheet:
    """The variant's stored data under this version's conventions."""
    problem = json.dumps([version.problem_json["kind"], version.problem_json.get("settings")])
    return _worksheet(_Working(variant.digest, problem, variant, version))


def dealer_of(question: QuestionContent) -> Dealer:
    """The dealer of a question or a version; `dealer_of(question).sample(3)` is a preview."""
    return _dealer(_dealing(question))


# Both caches go by content and never by id, which a restored or rolled-back database gives out again.
@dataclass(frozen=True)
class _Working:
    digest: str
    problem: str
    variant: Variant = field(compare=False)
    version: QuestionVersion = field(compare=False)


@lru_cache(maxsize=16)  # Each takes a quarter of a megabyte, and only a millisecond to build.
def _worksheet(working: _Working) -> Worksheet:
    return working.variant.instance.under(working.version.problem).worksheet


@dataclass(frozen=True)
class _Dealing:
    content: str
    question: QuestionContent = field(compare=False)


def _dealing(question: QuestionContent) -> _Dealing:
    data = question.dataset and question.dataset.content_id
    return _Dealing(json.dumps([question.problem_json, question.scheme_json, data]), question)


@lru_cache(maxsize=32)
def _dealer(dealing: _Dealing) -> Dealer:
    # From the key's copy, which a later edit of the question in memory cannot reach.
    problem = Problem.from_json(json.loads(dealing.content)[0])
    return Dealer(problem, dealing.question.data, dealing.question.scheme.figures)


def _fresh_randomness() -> Random:
    return Random(secrets.randbits(128))


def _new_code() -> str:
    return "".join(secrets.choice(_CODE_CHARACTERS) for _ in range(_CODE_LENGTH))
