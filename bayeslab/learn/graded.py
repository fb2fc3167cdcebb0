"""The numbers that a student is or may be graded on, which no figure and no practice may show."""

from bayeslab.accounts.models import User
from bayeslab.courses.models import Enrolment, Item
from classifier.engine.instance import Instance
from classifier.engine.problem import Problem
from classifier.engine.refusal import Refusal
from classifier.engine.variants import fingerprint
from classifier.models import Question, QuestionVersion, Variant

from . import library


def fixed_numbers(user: User, kind: str) -> set[str]:
    """Fingerprints of the questions with the same numbers for everyone, though none has been dealt yet."""
    banks = Enrolment.objects.filter(user=user).values("course__bank")
    fixed = {"problem_json__kind": kind, "problem_json__variation": ""}
    questions = Question.objects.filter(bank__in=banks, **fixed).select_related("dataset")
    versions = QuestionVersion.objects.filter(question__bank__in=banks, **fixed).select_related("dataset")
    found = set(library.fixed_examples(kind))
    for question in (*questions, *versions):
        try:
            found.add(fingerprint(Instance.of(question.problem, question.data)))
        except Refusal:
            continue
    return found


def choices_set(user: User) -> set[str]:
    """The wording of each choice question in the user's assignments. Every variant has the same answer."""
    items = Item.objects.filter(
        assignment__course__enrolments__user=user, version__problem_json__kind="choice"
    )
    return {
        wording(Problem.from_json(each)) for each in items.values_list("version__problem_json", flat=True)
    }


def wording(choice: Problem) -> str:
    return " ".join(str(choice.kind.complete(choice.settings)["question"]).split())


def is_graded(user: User, instance: Instance) -> bool:
    mark = fingerprint(instance)
    dealt = Variant.objects.filter(fingerprint=mark, sheets__enrolment__user=user)
    return mark in fixed_numbers(user, instance.kind_code) or dealt.exists()
