"""What a student has typed but not submitted."""

import json
import re
import zlib
from collections.abc import Iterable, Mapping
from datetime import datetime

from django.db import connection

from classifier.engine.refusal import Refusal

from .models import WHY

LONGEST_ANSWER = 2_000
LONGEST_WHY = 5_000
LARGEST_DRAFT = 200_000
_SLOT = re.compile(rf"[a-z0-9-]{{1,200}}|{WHY}")

# One statement, since this runs at every pause in everyone's typing. Merging in the database means that two
# tabs never undo each other's blanks, and that a draft cannot change once its student's time is up.
_SAVE = """
    UPDATE attempts_sheet SET draft = {merged}, revision = revision + 1, saved_at = COALESCE(%s, saved_at)
    WHERE id = %s AND variant_id = %s AND length(CAST(draft AS text)) < {largest}
    AND EXISTS (
        SELECT 1 FROM courses_enrolment e JOIN courses_course c ON c.id = e.course_id
        WHERE e.id = attempts_sheet.enrolment_id AND e.user_id = %s AND e.course_id = %s
        AND NOT e.dropped AND (e.on_roster OR NOT c.has_roster)
    )
    AND NOT EXISTS (
        SELECT 1 FROM courses_item i
        JOIN courses_assignment a ON a.id = i.assignment_id AND a.time_limit IS NOT NULL
        JOIN courses_sitting s ON s.assignment_id = a.id AND s.enrolment_id = attempts_sheet.enrolment_id
        WHERE i.id = attempts_sheet.item_id AND (s.handed_in_at IS NOT NULL OR s.ends_at < %s)
    )
    AND NOT EXISTS (
        SELECT 1 FROM courses_item i
        JOIN courses_assignment a ON a.id = i.assignment_id AND a.time_limit IS NULL AND a.closes_at < %s
        LEFT JOIN courses_accommodation x
            ON x.assignment_id = a.id AND x.enrolment_id = attempts_sheet.enrolment_id AND x.due_at >= %s
        WHERE i.id = attempts_sheet.item_id AND x.id IS NULL
    )
    RETURNING draft
"""
_MERGED = {"sqlite": "json_patch(draft, %s)", "postgresql": "draft || CAST(%s AS jsonb)"}


def cleaned(typed: Mapping[str, str]) -> dict[str, str]:
    """Answers as they are stored. Raises `Refusal` for more than an answer could need."""
    for slot, text in typed.items():
        limit = LONGEST_WHY if slot == WHY else LONGEST_ANSWER
        if len(text.replace("\r\n", "\n")) > limit:
            raise Refusal(f"An answer is longer than {limit:,} characters. Shorten it.", slot)
    return {slot: text.replace("\r\n", "\n").strip() for slot, text in typed.items() if _SLOT.fullmatch(slot)}


def fingerprint(draft: Mapping[str, str], slots: Iterable[str]) -> str:
    """What a plain form carries, so that the blanks changed in it can be told from those left alone."""
    return " ".join(_stamp(slot, draft.get(slot, "")) for slot in slots)


def overtaken(typed: Mapping[str, str], served: str, draft: Mapping[str, str]) -> dict[str, str]:
    """The draft's newer answers to blanks that a form, with the fingerprint `served`, left alone."""
    stamps = set(served.split())
    untouched = [slot for slot, text in typed.items() if _stamp(slot, text) in stamps]
    return {slot: draft[slot] for slot in untouched if draft.get(slot, typed[slot]) != typed[slot]}


def _stamp(slot: str, text: str) -> str:
    return f"{zlib.crc32(f'{slot}={text}'.encode()):x}"


def save(
    user_id: int, course_id: int, sheet_id: int, variant_id: int, changes: Mapping[str, str], now: datetime
) -> dict[str, str] | None:
    """Lay changes over a draft and return all of it, or None if it is not theirs or can no longer change."""
    moment = connection.ops.adapt_datetimefield_value(now)
    saved_at = moment if changes else None
    with connection.cursor() as cursor:
        cursor.execute(
            _SAVE.format(merged=_MERGED[connection.vendor], largest=LARGEST_DRAFT),
            [json.dumps(changes), saved_at, sheet_id, variant_id, user_id, course_id, *[moment] * 3],
        )
        # Fetching to the end finishes the statement, which on SQLite is what commits it.
        rows = cursor.fetchall()
    return json.loads(rows[0][0]) if rows else None
