"""Submissions and the audit log in Django's admin."""

import pytest
from django.urls import reverse

from bayeslab.attempts.models import AuditEntry, Submission
from tests.courses.builders import enrol, make_assignment
from tests.review.builders import JOINT, link, make_short_item, submit


def test_an_admin_searches_across_courses_and_opens_the_same_page(cast, work, client_for):
    enrol(cast.other_course, cast.student)
    elsewhere = submit(make_short_item(make_assignment(cast.other_course)), cast.student, JOINT)
    admin, changelist = client_for(cast.admin), reverse("admin:attempts_submission_changelist")
    for query, expected in [
        ({"mistake": "joint-for-conditional"}, [elsewhere, work[0]]),
        ({"verdict": "wrong", "sheet__enrolment__course__id__exact": cast.course.pk}, [work[0]]),
        ({"sheet__item__assignment__id__exact": work[2].sheet.item.assignment_id}, [work[2]]),
        ({"section": "B"}, [work[2]]),
        ({"q": "statistics"}, [elsewhere]),
    ]:
        assert list(admin.get(changelist, query).context["cl"].result_list) == expected, query
    opened = admin.get(reverse("admin:attempts_submission_change", args=[elsewhere.pk]), follow=True)
    assert opened.redirect_chain == [(link("submission", cast.other_course, elsewhere), 302)]
    assert "joint-for-conditional" in opened.text


@pytest.mark.parametrize("model", [Submission, AuditEntry])
def test_no_admin_page_changes_a_record(cast, work, client_for, model):
    admin, name = client_for(cast.admin), f"admin:attempts_{model._meta.model_name}"
    before, pk = list(model.objects.values()), model.objects.first().pk
    assert admin.get(reverse(f"{name}_changelist")).status_code == 200
    assert admin.post(reverse(f"{name}_add")).status_code == 403
    assert admin.post(reverse(f"{name}_delete", args=[pk]), {"post": "yes"}).status_code == 403
    admin.post(reverse(f"{name}_change", args=[pk]), {"reason": "Edited", "why": "Edited"})
    admin.post(
        reverse(f"{name}_changelist"), {"action": "delete_selected", "_selected_action": pk, "post": "yes"}
    )
    assert list(model.objects.values()) == before
