"""The admin's pages for registering an LMS."""

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.db.models import Count
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from bayeslab.accounts.links import site_url
from bayeslab.courses.views.pages import posted

from ..forms import PlatformForm
from ..models import Platform


def _admins_only(request: HttpRequest) -> None:
    if not request.user.is_superuser:
        raise PermissionDenied("Only this site’s admins can register an LMS.")


def index(request: HttpRequest) -> HttpResponse:
    _admins_only(request)
    platforms = Platform.objects.annotate(courses=Count("connections")).order_by("name", "pk")
    return render(request, "lms/platforms.html", {"platforms": platforms, "site": site_url(request)})


def edit(request: HttpRequest, platform_id: int | None = None) -> HttpResponse:
    _admins_only(request)
    instance = get_object_or_404(Platform, pk=platform_id) if platform_id else None
    form = PlatformForm(posted(request), instance=instance)
    if not form.is_valid():
        return render(request, "lms/platform.html", {"form": form, "site": site_url(request)})

    from ..lti.transport import Failure
    from ..lti.verifying import fetch_keys

    if "keys_url" in form.changed_data:
        form.instance.keys = []
    platform = form.save()
    platform.tokens.all().delete()
    try:
        if platform.enabled:
            fetch_keys(platform)
    except Failure as failure:
        messages.warning(request, f"{platform} is saved, but check its public keyset URL. {failure}")
    else:
        messages.success(request, f"{platform} is saved.")
    return redirect("lms:platforms")
