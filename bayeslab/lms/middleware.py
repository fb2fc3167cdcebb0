"""What differs for a visitor who came from an LMS. It costs anyone else no query."""

from django.conf import settings
from django.contrib.auth import logout
from django.http import HttpRequest, HttpResponse

from bayeslab.headers import Handler, allow_framing, partition_cookies

from .launching import LAUNCHED
from .models import Platform

# Set by a launch in a frame. In another site's frame it is partitioned, so no other page ever sends it.
FRAME_COOKIE = "lms-frame"
PARTITIONED = "partitioned"


def launched_visitors(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        frame = request.COOKIES.get(FRAME_COOKIE)
        if frame == PARTITIONED:
            partition_cookies(request)
        if (frame or request.path.startswith("/lti/")) and "HX-Request" not in request.headers:
            sites = Platform.objects.filter(enabled=True).values_list("site_urls", flat=True)
            allow_framing(request, sorted({origin for urls in sites for origin in urls.split()}))
        launched = settings.SESSION_COOKIE_NAME in request.COOKIES and request.session.get(LAUNCHED)
        if launched and (request.user.is_staff or request.user.is_superuser):
            logout(request)  # The account was made an admin after its launch.
        return get_response(request)

    return middleware
