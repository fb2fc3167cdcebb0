"""A class that comes from an LMS, which the tests' mock plays on loopback."""

import time
from statistics import median
from urllib.parse import parse_qsl, urlsplit

from bayeslab.accounts.models import User
from bayeslab.courses.models import Role
from bayeslab.lms.linking import link
from bayeslab.lms.models import Identity, Launch
from tests.bench.chores import Clerk, until
from tests.bench.pages import slowest_visits
from tests.bench.rig import in_both_classes
from tests.lms.builders import connect, link_to, member, register
from tests.lms.mock_lms import MockLms
from tests.routes import ROUTES
from tests.sites import Visitor

LAUNCHES = 10


def _launch(lms, sub, assignment):
    """The seconds that BayesLab takes from a click to the assignment's page, without the LMS's share."""
    with Visitor() as browser:
        replies = [browser.get(lms.click(sub, **link_to(assignment)), allow_redirects=False)]

        def follow():
            while (onward := replies[-1].headers.get("Location", "")).startswith("/"):
                for cookie in browser.cookies:
                    cookie.secure = False  # Browsers trust loopback, and requests does not.
                replies.append(browser.get(lms.tool + onward, allow_redirects=False))
            return onward

        form = lms.authorise(dict(parse_qsl(urlsplit(follow()).query)))
        replies.append(browser.post(form["launch_url"], form, allow_redirects=False))
        follow()
    assert assignment.title in replies[-1].text, replies[-1].text
    return sum(reply.elapsed.total_seconds() for reply in replies)


@in_both_classes
async def from_an_lms(rig, course):
    clerk, assignment = Clerk(rig, course), course.assignments.earliest("pk")
    with MockLms(rig.server.url) as lms:
        platform = register(lms).platform
        people = [Identity(platform=platform, sub=each.student_id, user=each.user) for each in clerk.students]
        lms.members = [member(each.sub, name=each.user.name) for each in Identity.objects.bulk_create(people)]
        connection = connect(lms, course)
        try:
            await clerk.post("sync the roster", clerk.page("lms:sync"))
            link(connection, "link-1", assignment, lms.column("link-1"))
            await until(lambda: lms.gradebook.scores)
            start = time.perf_counter()
            await until(lambda: len(lms.gradebook.scores) == len(people))
            clerk.seconds["send a class's grades to the LMS"] = time.perf_counter() - start
            launches = [_launch(lms, each.sub, assignment) for each in people[:LAUNCHES]]
            clerk.seconds["launch from the LMS"] = median(launches)
            owner = course.enrolments.filter(role=Role.INSTRUCTOR).earliest("pk").user
            visitors = {"owner": owner, "admin": User.objects.get(username="admin")}
            records = {"course_id": course.pk, "platform_id": platform.pk, "state": Launch.objects.last().pk}
            routes = [route for route in ROUTES if route.name.startswith("lms:")]
            return clerk.seconds | await slowest_visits(rig.server.port, routes, visitors, records)
        finally:
            clerk.browser.close()
            connection.delete()
            platform.identities.all().delete()
            platform.delete()
