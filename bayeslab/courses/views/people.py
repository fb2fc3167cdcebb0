"""Who is in a course."""

from copy import copy

from django.contrib import messages
from django.core.paginator import Paginator
from django.db import transaction
from django.db.models import Count, Q, QuerySet
from django.db.models.functions import Lower
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_POST

from bayeslab.accounts.links import can_email
from bayeslab.templating import plural
from classifier.engine.refusal import Refusal

from .. import access, people, scheduling, tabs
from ..forms.people import HandOverForm, PersonForm, StaffForm
from ..forms.roster import RosterForm, unsealed
from ..invitations import email_of, within_reach
from ..models import Course, Enrolment, Role
from ..models.course import UNCLAIMED, EnrolmentQuerySet
from ..roster.applying import import_roster
from .pages import page, posted, reporting, visitor

ACTIVE = Q(dropped=False)
GROUPS = {
    "all": ("Everyone", ACTIVE),
    "students": ("Students", ACTIVE & Q(role=Role.STUDENT)),
    "staff": ("Staff", ACTIVE & ~Q(role=Role.STUDENT)),
    "unclaimed": ("Not set up yet", ACTIVE & UNCLAIMED),
    "unlisted": (
        "Not on the roster",
        ACTIVE & Q(role=Role.STUDENT, on_roster=False, course__has_roster=True),
    ),
    "dropped": ("Dropped", ~ACTIVE),
}


def index(request: HttpRequest, course_id: int) -> HttpResponse:
    here = access.staff(request, course_id)
    everyone = here.course.enrolments.all()
    found = (
        _filtered(everyone, request.GET).select_related("user").order_by("role", Lower("user__name"), "pk")
    )
    return page(
        request,
        "people",
        access=here,
        people=Paginator(found, 100).get_page(request.GET.get("page")),
        groups={key: label for key, (label, _) in GROUPS.items()},
        counts=everyone.aggregate(
            **{f"n_{key}": Count("pk", filter=rule) for key, (_, rule) in GROUPS.items()}
        ),
        sections=everyone.sections(),
        can_email=can_email(),
    )


def _filtered(enrolments: EnrolmentQuerySet, query: QueryDict) -> QuerySet[Enrolment]:
    enrolments = enrolments.filter(GROUPS.get(query.get("show", ""), GROUPS["all"])[1])
    return enrolments.matching(query.get("q", ""), query.get("section", ""))


def _member(course: Course, enrolment_id: int) -> Enrolment:
    return get_object_or_404(course.enrolments.select_related("user"), pk=enrolment_id)


def person(request: HttpRequest, course_id: int, enrolment_id: int) -> HttpResponse:
    here = access.instructor(request, course_id)
    member = _member(here.course, enrolment_id)
    form = PersonForm(posted(request), instance=copy(member))
    if form.is_valid():
        try:
            with transaction.atomic():
                people.save_member(form.instance, form.changed_data)
                if "extra_time" in form.changed_data:
                    scheduling.extra_time_changed(form.instance, visitor(request))
        except Refusal as refusal:
            form.add_error("role", str(refusal))
        else:
            messages.success(request, f"Saved for {member}.")
            return redirect("courses:course" if member == here.enrolment else "courses:people", course_id)
    unlisted = here.course.has_roster and not (member.on_roster or member.is_staff or member.dropped)
    return page(
        request,
        "person",
        access=here,
        member=member,
        links=tabs.person_links(member),
        form=form,
        hand_over=HandOverForm(here.course) if unlisted else None,
        reachable=within_reach(Enrolment.objects.filter(pk=member.pk)).exists(),
        address=can_email() and email_of(member),
    )


@require_POST
def drop(request: HttpRequest, course_id: int, enrolment_id: int) -> HttpResponse:
    here = access.instructor(request, course_id)
    member = _member(here.course, enrolment_id)
    member.dropped = "restore" not in request.POST
    with reporting(request, f"{member} {'dropped. Their work is kept' if member.dropped else 'restored'}."):
        people.save_member(member, ["dropped"])
        if member == here.enrolment:
            return redirect("courses:home")
    return redirect("courses:people", course_id)


@require_POST
def match(request: HttpRequest, course_id: int, enrolment_id: int) -> HttpResponse:
    course = access.instructor(request, course_id).course
    member = _member(course, enrolment_id)
    form = HandOverForm(course, request.POST)
    with reporting(request, f"{member} is on the roster."):
        if not form.is_valid():
            raise Refusal("Choose their name on the roster.")
        people.hand_over(form.cleaned_data["place"], member.user)
    return redirect("courses:person", course_id, enrolment_id)


def add_staff(request: HttpRequest, course_id: int) -> HttpResponse:
    here = access.instructor(request, course_id)
    form = StaffForm(here.course, posted(request))
    if not form.is_valid():
        return page(request, "add_staff", access=here, form=form)
    data = form.cleaned_data
    if "user" in data:
        member = people.add_staff(here.course, data["user"], data["role"])
    else:
        member = people.add_new_staff(here.course, data["name"], data["account"], data["role"])
    messages.success(
        request, f"{member} ({member.user.username}) added as {member.get_role_display().lower()}."
    )
    return redirect("courses:person", course_id, member.pk)


def roster(request: HttpRequest, course_id: int) -> HttpResponse:
    here = access.instructor(request, course_id)
    if "members" in request.POST:
        with reporting(request):
            drop_absent = "drop_absent" in request.POST
            plan = import_roster(here.course, unsealed(here.course, request.POST["members"]), drop_absent)
            dropped = len(plan.absent) if drop_absent else 0
            added = plural(len(plan.new), "student")
            messages.success(
                request, f"{added} added, {len(plan.changed):,} updated and {dropped:,} dropped."
            )
            return redirect("courses:people", course_id)
        return redirect(request.path)
    form = RosterForm(here.course, posted(request), request.FILES or None)
    return page(request, "roster_preview" if form.is_valid() else "roster", access=here, form=form)
