"""A user's courses, and the ways into another."""

from django.conf import settings
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from bayeslab.accounts.models import User

from .. import access, people
from ..copying import copy_course
from ..creating import create_course
from ..forms.course import CopyForm, CourseForm, JoinForm
from .pages import page, posted, reporting, visitor


def may_create_courses(user: User) -> bool:
    return user.is_instructor or user.is_superuser


def home(request: HttpRequest) -> HttpResponse:
    user = visitor(request)
    form = JoinForm(posted(request))
    if form.is_valid():
        return _join(request, form)
    enrolments = user.enrolments.filter(dropped=False).select_related("course").order_by("-course_id")
    return page(request, "home", enrolments=enrolments, form=form, may_create=may_create_courses(user))


def join(request: HttpRequest, code: str) -> HttpResponse:
    form = JoinForm({"code": code})
    if not form.is_valid():
        response = page(request, "join", course=None)
        response.status_code = 404
        return response
    course = form.cleaned_data["code"]
    if request.method == "POST":
        return _join(request, form)
    if course.enrolments.active().filter(user=request.user).exists():
        return redirect(course)
    return page(request, "join", course=course)


def _join(request: HttpRequest, form: JoinForm) -> HttpResponse:
    course = form.cleaned_data["code"]
    with reporting(request, f"You are in {course}."):
        people.join(course, visitor(request))
        return redirect(course)
    return redirect("courses:home")


def create(request: HttpRequest) -> HttpResponse:
    form = CourseForm(posted(request), initial={"time_zone": settings.TIME_ZONE})
    owner = _creator(request)
    if form.is_valid():
        return redirect(create_course(owner, **form.cleaned_data))
    return page(request, "create", form=form)


def copy(request: HttpRequest, course_id: int) -> HttpResponse:
    here = access.instructor(request, course_id)
    owner = _creator(request)
    form = CopyForm(here.course, posted(request))
    if form.is_valid():
        with reporting(request, "This is the copy. Check each assignment’s dates, then publish it."):
            title, term = form.cleaned_data["title"], form.cleaned_data["term"]
            return redirect(copy_course(here.course, owner, title, term, form.shift))
    return page(request, "copy", access=here, form=form)


def _creator(request: HttpRequest) -> User:
    if not may_create_courses(visitor(request)):
        raise PermissionDenied("Your account cannot create courses. Ask this site’s admin to allow it.")
    return visitor(request)
