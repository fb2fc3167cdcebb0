import secrets
from datetime import datetime
from zoneinfo import ZoneInfo

from django.conf import settings
from django.core.validators import MaxValueValidator
from django.db import models
from django.urls import reverse
from django.utils import timezone

from bayeslab import templating
from classifier.models import Bank

# Without 0, O, 1, I and L, which are misread from the back of a lecture hall.
CODE_ALPHABET = "23456789ABCDEFGHJKMNPQRSTUVWXYZ"


def new_join_code() -> str:
    return "".join(secrets.choice(CODE_ALPHABET) for _ in range(8))


class Course(models.Model):
    title = models.CharField(max_length=200)
    term = models.CharField(max_length=100, blank=True)
    bank = models.OneToOneField(Bank, models.PROTECT, related_name="course")
    time_zone = models.CharField(max_length=64, default="UTC")
    join_code = models.CharField(max_length=8, unique=True, default=new_join_code)
    join_open = models.BooleanField("students may join with the code", default=True)
    has_roster = models.BooleanField("only students on the roster may open graded work", default=False)
    lab_own_data = models.BooleanField("students may enter their own data in the lab", default=False)
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return f"{self.title} ({self.term})" if self.term else self.title

    def get_absolute_url(self) -> str:
        return reverse("courses:course", args=[self.pk])

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.time_zone)

    def when(self, moment: datetime) -> str:
        """A moment on the course's clock, such as "Sun 14 Mar 2027, 23:59 CDT"."""
        with timezone.override(self.zone):
            return templating.when(moment)


class Role(models.TextChoices):
    INSTRUCTOR = "instructor"
    ASSISTANT = "assistant", "Teaching assistant"
    STUDENT = "student"


class Origin(models.TextChoices):
    """How an account came to be in a course, which decides whether its instructors may reset it."""

    MADE = "made", "This course made the account"
    JOINED = "joined", "Its owner brought it, by code or by link"
    ADDED = "added", "An account from elsewhere"


UNCLAIMED = models.Q(origin=Origin.MADE, user__last_login=None)
SEARCHED = ("user__name", "user__username", "user__email", "roster_email", "student_id", "login_id")


class EnrolmentQuerySet(models.QuerySet["Enrolment"]):
    def active(self) -> EnrolmentQuerySet:
        return self.filter(dropped=False)

    def students(self) -> EnrolmentQuerySet:
        return self.filter(dropped=False, role=Role.STUDENT)

    def unclaimed(self) -> EnrolmentQuerySet:
        return self.filter(UNCLAIMED)

    def matching(self, search: str, section: str = "") -> EnrolmentQuerySet:
        """Those in the section, if one is given, with each word in a name, an address or an ID."""
        found = self.filter(section=section) if section else self
        for word in search[:200].split()[:5]:
            anywhere = ((f"{name}__icontains", word) for name in SEARCHED)
            found = found.filter(models.Q(*anywhere, _connector=models.Q.OR))
        return found

    def sections(self) -> list[str]:
        return list(self.exclude(section="").order_by("section").values_list("section", flat=True).distinct())


class Enrolment(models.Model):
    """A person's place in a course. It is dropped rather than deleted, so their work stays."""

    course = models.ForeignKey(Course, models.PROTECT, related_name="enrolments")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="enrolments")
    role = models.CharField(max_length=10, choices=Role, default=Role.STUDENT)
    section = models.CharField(max_length=200, blank=True)
    extra_time = models.PositiveSmallIntegerField(
        "extra time in every exam (%)", default=0, validators=[MaxValueValidator(400)]
    )
    on_roster = models.BooleanField(default=False)
    dropped = models.BooleanField(default=False)
    # Canvas's "SIS User ID", Moodle's "ID number", Blackboard's "Student ID".
    student_id = models.CharField("student ID", max_length=200, blank=True)
    # Canvas's "SIS Login ID", Blackboard's "Username".
    login_id = models.CharField("LMS username", max_length=200, blank=True)
    # Canvas's "ID".
    canvas_id = models.CharField("Canvas ID", max_length=200, blank=True)
    # Moodle matches on this. The student can change their account's address, but not this one.
    roster_email = models.EmailField("email on the roster", blank=True)
    origin = models.CharField(max_length=8, choices=Origin, default=Origin.ADDED)
    created_at = models.DateTimeField(auto_now_add=True)

    objects = EnrolmentQuerySet.as_manager()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "course"], name="one_enrolment_a_course")]

    def __str__(self) -> str:
        return str(self.user)

    @property
    def is_staff(self) -> bool:
        return self.role != Role.STUDENT

    @property
    def is_unclaimed(self) -> bool:
        """Whether this is a place that the course made an account for, which nobody has yet used."""
        return self.origin == Origin.MADE and self.user.last_login is None
