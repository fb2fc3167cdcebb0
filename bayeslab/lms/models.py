import secrets
from urllib.parse import urlsplit

from django.conf import settings
from django.db import models
from django.utils import timezone

from bayeslab.attempts.models import Grade
from bayeslab.courses.models import Assignment, Course


def new_secret() -> str:
    return secrets.token_hex(16)


def origin_of(url: str) -> str:
    parts = urlsplit(url)
    return f"{parts.scheme}://{parts.netloc}"


class ToolKey(models.Model):
    """The one row that holds the site's signing key, so that every server and every backup has it."""

    pem = models.TextField()


class Platform(models.Model):
    """A registered LMS. Every hosted Canvas school has the same issuer, so the client id is part of it."""

    name = models.CharField(max_length=100)
    site_urls = models.TextField("LMS address", max_length=2000)
    issuer = models.CharField(max_length=255)
    client_id = models.CharField("client ID", max_length=255)
    deployment_ids = models.TextField("deployment IDs", max_length=20_000)
    auth_url = models.CharField("authentication request URL", max_length=500)
    token_url = models.CharField("access token URL", max_length=500)
    keys_url = models.CharField("public keyset URL", max_length=500)
    token_audience = models.CharField("token audience (optional)", max_length=500, blank=True)
    enabled = models.BooleanField("accept launches and send grades", default=True)
    keys = models.JSONField(default=list, editable=False)
    keys_checked_at = models.DateTimeField(null=True, editable=False)
    # No grade is sent before this, after an outage or throttling.
    resting_until = models.DateTimeField(default=timezone.now, editable=False)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["issuer", "client_id"],
                name="one_platform_a_client",
                violation_error_message="A platform with this issuer and client ID is already registered.",
            )
        ]

    def __str__(self) -> str:
        return self.name


class AccessToken(models.Model):
    platform = models.ForeignKey(Platform, models.CASCADE, related_name="tokens")
    scope = models.CharField(max_length=255)
    value = models.TextField()
    expires_at = models.DateTimeField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["platform", "scope"], name="one_token_a_scope")]


class Identity(models.Model):
    """A person in an LMS, and the account that was made for them. It is never moved to another."""

    platform = models.ForeignKey(Platform, models.PROTECT, related_name="identities")
    sub = models.CharField(max_length=255)
    user = models.OneToOneField(settings.AUTH_USER_MODEL, models.CASCADE, related_name="lms_identity")
    launched_at = models.DateTimeField(null=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["platform", "sub"], name="one_identity_a_person")]


class Launch(models.Model):
    """One click in an LMS. It gains its `message` once, when that is verified, and then its `user`, once."""

    state = models.CharField(max_length=32, primary_key=True, default=new_secret)
    nonce = models.CharField(max_length=32, default=new_secret)
    # Held by the browser that began the launch. Unlike the state and the nonce, it is in no URL.
    cookie = models.CharField(max_length=32, default=new_secret)
    # Carries the sign-in from a frame, whose cookies stay there, to a window.
    ticket = models.CharField(max_length=32, default=new_secret)
    platform = models.ForeignKey(Platform, models.CASCADE, related_name="+")
    created_at = models.DateTimeField(default=timezone.now, db_index=True)
    message = models.JSONField(null=True)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, null=True, related_name="+")


class Connection(models.Model):
    """The tie between a course in an LMS, which LTI calls a context, and a course here."""

    platform = models.ForeignKey(Platform, models.PROTECT, related_name="connections")
    deployment_id = models.CharField(max_length=255)
    context_id = models.CharField(max_length=255)
    course = models.OneToOneField(Course, models.CASCADE, related_name="lms_connection")
    title = models.CharField(max_length=200, blank=True)
    members_url = models.TextField(blank=True)
    line_items_url = models.TextField(blank=True)
    launched_at = models.DateTimeField(default=timezone.now)
    sync_at = models.DateTimeField(default=timezone.now)
    synced_at = models.DateTimeField(null=True)
    sync_error = models.TextField(blank=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["platform", "deployment_id", "context_id"], name="one_connection_a_context"
            )
        ]


class Label(models.Model):
    """What an LMS knows an assignment by. A copy keeps it, so the links in a copied LMS course still work."""

    assignment = models.OneToOneField(Assignment, models.CASCADE, related_name="lms_label")
    value = models.CharField(max_length=32, default=new_secret)


class Link(models.Model):
    """An activity in the LMS, the assignment that it opens, and its gradebook column if it has one."""

    connection = models.ForeignKey(Connection, models.CASCADE, related_name="links")
    resource_id = models.CharField(max_length=255)
    assignment = models.ForeignKey(Assignment, models.CASCADE, related_name="lms_links")
    line_item_url = models.TextField(blank=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["connection", "resource_id"], name="one_link_a_resource")
        ]


class Delivery(models.Model):
    """One student's grade on its way to one gradebook column. What is sent is the grade as it then stands."""

    class State(models.TextChoices):
        WAITING = "waiting"
        SENT = "sent"
        FAILED = "failed"

    link = models.ForeignKey(Link, models.CASCADE, related_name="deliveries")
    grade = models.ForeignKey(Grade, models.CASCADE, related_name="lms_deliveries", db_index=False)
    # The grade's `changed_at` when it was queued. Once the two differ, it is queued again.
    version = models.DateTimeField()
    state = models.CharField(max_length=8, choices=State, default=State.WAITING)
    tries = models.PositiveIntegerField(default=0)
    try_at = models.DateTimeField(default=timezone.now)
    error = models.TextField(blank=True)
    # The timestamp of the last post, which the LMS may have taken even if we never heard so.
    stamp = models.DateTimeField(null=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["grade", "link"], name="one_delivery_a_column")]
        indexes = [models.Index(fields=["state", "link"])]
