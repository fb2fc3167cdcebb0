"""Who should be let in at each URL. `test_access` fails for a URL that has no rule here.

A rule goes by the URL's name, or by its route if it has none or shares it.
Every record in the address belongs to the
owner's course, and to `student`; `tests/access_site.py` makes them.
"""

from dataclasses import dataclass, field

NOBODY = frozenset()
ADMINS = frozenset({"admin"})
INSTRUCTORS = ADMINS | {"owner"}
STAFF = INSTRUCTORS | {"assistant"}
THE_STUDENT = frozenset({"student"})
STUDENTS = THE_STUDENT | {"other_student"}
MEMBERS = STAFF | STUDENTS
SIGNED_IN = MEMBERS | {"outsider"}
ANYONE = SIGNED_IN | {"anonymous"}


@dataclass(frozen=True)
class Rule:
    get: frozenset
    post: frozenset
    # For a parameter of the URL, the name of the record to use if it is not the parameter's own.
    records: dict = field(default_factory=dict)
    query: str = ""  # with parameters in angle brackets, as in a route


def allow(who, *names, post=None, query="", **records):
    return dict.fromkeys(
        names, Rule(frozenset(who), frozenset(who if post is None else post), records, query)
    )


def within(app, names):
    return [f"{app}:{name}" for name in names.split()]


def admin_pages(model, record, *, add=NOBODY, change=NOBODY):
    """Nobody may delete anything through the admin."""
    prefix = f"admin:{model.replace('/', '_')}"
    return {
        **allow(ADMINS, f"{prefix}_changelist", f"{prefix}_history", object_id=record),
        **allow(ADMINS, f"admin/{model}/<path:object_id>/", object_id=record),
        **allow(add, f"{prefix}_add"),
        **allow(ADMINS, f"{prefix}_change", post=change, object_id=record),
        **allow(NOBODY, f"{prefix}_delete", object_id=record),
    }


RULES = {
    **allow(ANYONE, *within("accounts", "sign_in sign_out register forgotten"), "sheets:echo"),
    **allow(SIGNED_IN, "accounts:password", "admin/password_change/"),
    **allow(SIGNED_IN, "admin:logout"),
    # The token is the key to these. The site already has its first admin.
    **allow(ANYONE, "accounts:set_up", "courses:invitation"),
    **allow(NOBODY, "accounts:first_admin", token="first_admin_token"),
    **allow({"owner"}, "jobs:progress", "jobs:download"),
    # Courses
    **allow(SIGNED_IN, "courses:home", "courses:join"),
    **allow(INSTRUCTORS | {"outsider"}, "courses:create"),
    **allow(MEMBERS, "courses:course"),
    **allow(STAFF, "courses:people", "courses:assignment"),
    **allow(STAFF, "courses:accommodations", post=INSTRUCTORS),
    **allow(INSTRUCTORS, *within("courses", "settings change_code copy roster add_staff links")),
    **allow(INSTRUCTORS, *within("courses", "person drop match remove_accommodation")),
    **allow(INSTRUCTORS, *within("courses", "new_assignment edit_assignment move_assignment")),
    **allow(INSTRUCTORS, *within("courses", "delete_assignment publish release")),
    **allow(INSTRUCTORS, *within("courses", "add_items save_points change_item")),
    # Authoring, which assistants do not do
    **allow(INSTRUCTORS, *within("datasets", "list upload paste type counts preview")),
    **allow(INSTRUCTORS, *within("datasets", "detail edit share delete download")),
    **allow(INSTRUCTORS, *within("authoring", "bank new edit duplicate archive files")),
    **allow(INSTRUCTORS, *within("authoring", "export_course export_question export_assignment")),
    **allow(INSTRUCTORS, *within("authoring", "papers question_paper assignment_paper")),
    # Students' work. Each member sees their own, and staff a sample.
    **allow(MEMBERS, *within("attempts", "course assignment question")),
    **allow(THE_STUDENT, *within("attempts", "draft attempt solution"), "review:ask"),
    **allow(STUDENTS, "attempts:start", "attempts:hand_in", assignment_id="exam_id"),
    **allow(MEMBERS, "attempts:clock", assignment_id="exam_id"),
    **allow(STAFF, "attempts:monitor", "attempts:give_time", assignment_id="exam_id"),
    **allow(MEMBERS, "lab:index"),
    **allow(MEMBERS, "lab:bench", query="?dataset=<dataset_id>"),
    # Learning: in a course, then in the built-in one. A practice sheet is its student's alone.
    **allow(MEMBERS, *within("learn", "lessons lesson progress start")),
    **allow(THE_STUDENT, "learn:practice"),
    **allow(INSTRUCTORS, *within("learn", "adopt edit move delete")),
    **allow(SIGNED_IN, "learn/", "practice/", "practice/start/"),
    **allow(SIGNED_IN, "learn/<int:lesson_id>/", lesson_id="built_in_lesson_id"),
    **allow(THE_STUDENT, "practice/<int:practice_id>/", practice_id="built_in_practice_id"),
    # Review and reports
    **allow(STAFF, *within("review", "submissions assignment submission move step student sheet")),
    **allow(STAFF, *within("review", "appeals written log paper store_paper type_paper paper_table")),
    **allow(INSTRUCTORS, *within("review", "regrade regrade_preview void personal_data export")),
    **allow(STAFF, *within("reports", "gradebook csv xlsx insight matches")),
    **allow(INSTRUCTORS, *within("reports", "canvas moodle blackboard")),
    # LTI. No visitor here has an LMS's signature or the cookie of the browser that began the launch.
    **allow(ANYONE, "lms:keys"),
    **allow(NOBODY, *within("lms", "login onward launch enter window")),
    **allow(THE_STUDENT, "lms:arrive"),
    **allow(INSTRUCTORS, *within("lms", "course resend sync disconnect")),
    **allow(ADMINS, *within("lms", "platforms new_platform platform")),
    # Django's admin
    **allow(ADMINS, *within("admin", "index password_change_done jsi18n app_list")),
    **allow(ADMINS, "admin/login/", "admin:view_on_site", object_id="course_id"),
    # No field uses autocomplete, and the last route is for addresses that do not exist.
    **allow(NOBODY, "admin:autocomplete", "admin/(?P<url>.*)$"),
    **admin_pages("accounts/user", "user_id", add=ADMINS, change=ADMINS),
    **admin_pages("courses/course", "course_id", change=ADMINS),
    **admin_pages("attempts/auditentry", "audit_id"),
    **admin_pages("review/appeal", "appeal_id", change=ADMINS),
    # Its page only redirects to the course's review page.
    **admin_pages("attempts/submission", "submission_id", change=ADMINS),
}
