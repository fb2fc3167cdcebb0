"""Handing out set-up links, and following one."""

from django.contrib import messages
from django.contrib.auth import login
from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.cache import add_never_cache_headers
from django.views.decorators.http import require_POST

from bayeslab.accounts import links
from bayeslab.jobs.queue import enqueue
from bayeslab.templating import url
from classifier.tables import CSV_TYPE, write_csv

from .. import access, people
from ..forms.invitation import SetUpForm
from ..invitations import email_of, link_for, within_reach
from .pages import attachment, number, page, posted, reporting, visitor


@require_POST
def issue(request: HttpRequest, course_id: int) -> HttpResponse:
    """Links for one person, or else for everyone who has not yet set up their account."""
    here = access.instructor(request, course_id)
    person = request.POST.get("person")
    chosen = (
        here.course.enrolments.filter(pk=number(person)) if person else here.course.enrolments.unclaimed()
    )
    enrolments = list(within_reach(chosen).select_related("user").order_by("user__name", "pk"))
    site, back = links.site_url(request), url("courses:people", course_id)
    if not enrolments:
        why = "That account is used outside this course." if person else "Everyone has set up their account."
        messages.error(request, f"No link was made. {why}")
        return redirect(back)
    if "email" in request.POST and links.can_email():
        ids = [each.pk for each in enrolments]
        title = "Emailing set-up links"
        return redirect(
            enqueue(
                "courses.email_invitations",
                owner=visitor(request),
                title=title,
                back=back,
                ids=ids,
                site=site,
            )
        )
    rows = [
        (str(each), each.user.username, email_of(each), link_for(each, visitor(request), site))
        for each in enrolments
    ]
    if "download" in request.POST:
        table = write_csv([("Name", "Username", "Email", "Link"), *rows])
        response = attachment(table, CSV_TYPE, "set-up-links.csv")
    else:
        response = page(request, "links", access=here, rows=rows, person=person, days=links.SETUP_LIFE.days)
    add_never_cache_headers(response)
    return response


@login_not_required
def follow(request: HttpRequest, token: str) -> HttpResponse:
    user = links.owner_of(token)
    enrolment = user and within_reach(user.enrolments.all()).select_related("course").first()
    if not enrolment:
        return render(request, "accounts/dead_link.html", status=410)
    may_take = enrolment.is_unclaimed and request.user.is_authenticated
    if may_take and "take" in request.POST:
        with reporting(request, f"You are in {enrolment.course}."):
            people.hand_over(enrolment, visitor(request))
            return redirect(enrolment.course)
        return redirect(request.path)
    form = SetUpForm(enrolment, posted(request))
    if form.is_valid():
        login(request, form.set_up())
        messages.success(request, f"Your password is set. Next time, sign in as {form.instance.username}.")
        return redirect(enrolment.course)
    return page(request, "invitation", enrolment=enrolment, form=form, may_take=may_take)
