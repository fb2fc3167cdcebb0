"""Variants on paper. Each is stored with its code, so that answers can be entered against it later."""

from collections.abc import Callable
from typing import NamedTuple

from markupsafe import Markup

from bayeslab.courses.models import Assignment, Course
from classifier import prose
from classifier.engine.refusal import Refusal
from classifier.models import Question, QuestionVersion, Variant
from classifier.publishing import deal, publish, worksheet_of
from classifier.sheets import Sheet, paper_html

from .models import PrintRun

MOST_PAPERS = 300


class Printed(NamedTuple):
    title: str
    points: str
    code: str
    sheet: Markup
    why: Markup


def start_run(course: Course, source: Assignment | Question, count: int) -> PrintRun:
    run = PrintRun(course=course, title=source.title, count=count)
    if isinstance(source, Question):
        run.question, run.parts = source, [[publish(source).pk, ""]]
    else:
        run.assignment, run.instructions = source, source.instructions
        items = source.items.filter(voided=False)
        run.parts = [[item.version_id, f"{item.points.normalize():f}"] for item in items]
    if not run.parts:
        raise Refusal("Add a question to this assignment first.")
    run.save()
    return run


def deal_papers(run: PrintRun, progress: Callable[[int, int], object] = lambda done, total: None) -> None:
    versions, papers = _versions(run), []
    for done in range(run.count):
        progress(done, run.count)
        papers.append([deal(version).pk for version in versions])
    run.papers = papers
    run.save(update_fields=["papers"])


def papers(run: PrintRun, with_key: bool) -> list[list[Printed]]:
    versions = _versions(run)
    variants = Variant.objects.in_bulk({pk for paper in run.papers for pk in paper})
    printed: dict[int, Printed] = {}
    for paper in run.papers:
        for pk, version, (_, points) in zip(paper, versions, run.parts, strict=True):
            if pk not in printed:
                worksheet, prompt = worksheet_of(variants[pk], version), prose.render(version.prompt)
                sheet = paper_html(Sheet(worksheet, version.problem, version.scheme, prompt=prompt), with_key)
                printed[pk] = Printed(
                    version.title, points, variants[pk].code, sheet, prose.render(version.why)
                )
    return [[printed[pk] for pk in paper] for paper in run.papers]


def _versions(run: PrintRun) -> list[QuestionVersion]:
    versions = QuestionVersion.objects.select_related("dataset").in_bulk([pk for pk, _ in run.parts])
    return [versions[pk] for pk, _ in run.parts]
