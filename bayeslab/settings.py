"""Django settings."""

import os
import secrets
from pathlib import Path

import platformdirs

ROOT = Path(__file__).resolve().parent.parent
DATA_DIR = Path(os.environ.get("BAYESLAB_DATA_DIR") or platformdirs.user_data_dir("bayeslab"))
SECRET_KEY = secrets.token_urlsafe(50)
ALLOWED_HOSTS = ["localhost", "127.0.0.1"]

INSTALLED_APPS = [
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "django_htmx",
    "classifier",
    "bayeslab.accounts",
    "bayeslab.jobs",
    "bayeslab.courses",
    "bayeslab.datasets",
    "bayeslab.authoring",
    "bayeslab.lab",
    "bayeslab.attempts",
    "bayeslab.learn",
    "bayeslab.review",
    "bayeslab.reports",
    "bayeslab.lms",
    "bayeslab.operations",
    "bayeslab.demo",
]
MIDDLEWARE = [
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
]
ROOT_URLCONF = "bayeslab.urls"
TEMPLATES = [
    {"BACKEND": "django.template.backends.jinja2.Jinja2", "DIRS": [ROOT / "templates"]},
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ]
        },
    },
]
DATABASES = {"default": {"ENGINE": "django.db.backends.sqlite3", "NAME": ":memory:"}}
AUTH_USER_MODEL = "accounts.User"
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
STATIC_URL = "/static/"
USE_TZ = True
TIME_ZONE = "UTC"
