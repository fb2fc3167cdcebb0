"""Django settings. Whatever differs between sites comes from the environment."""

import os
from importlib.util import find_spec
from pathlib import Path

from django.utils.functional import SimpleLazyObject
from django.utils.module_loading import import_string

from bayeslab import environment

PACKAGE = Path(__file__).resolve().parent
# A wheel holds templates/ and static/ inside the package; a checkout has them beside it.
ROOT = PACKAGE if (PACKAGE / "templates").is_dir() else PACKAGE.parent
DATA_DIR = environment.data_dir()
DEMO = environment.switch("BAYESLAB_DEMO", False)

_url = environment.public_url()
PUBLIC_URL = _url.geturl() if _url else ""
_https = PUBLIC_URL.startswith("https:")

DEBUG = False
SECRET_KEY = environment.secret_key() or SimpleLazyObject(
    lambda: import_string("bayeslab.operations.models.stored_key")()
)
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]", *([_url.hostname] if _url else [])]
CSRF_TRUSTED_ORIGINS = [PUBLIC_URL] if _url else []
SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https") if _https else None
SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = _https
SECURE_HSTS_SECONDS = 180 * 24 * 3600 if _https else 0
SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = _https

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
    "bayeslab.operations.guards.monitor",
    "django.middleware.security.SecurityMiddleware",
    "bayeslab.assets.StaticFiles",
    "bayeslab.headers.page_headers",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "bayeslab.operations.guards.limits",
    "bayeslab.lms.middleware.launched_visitors",
    "bayeslab.accounts.middleware.SignInRequired",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
]
ROOT_URLCONF = "bayeslab.urls"
WSGI_APPLICATION = "bayeslab.wsgi.application"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.jinja2.Jinja2",
        "DIRS": [ROOT / "templates"],
        "OPTIONS": {"environment": "bayeslab.templating.environment"},
    },
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [ROOT / "templates" / "django"],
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
MESSAGE_STORAGE = "django.contrib.messages.storage.session.SessionStorage"

_plotly = find_spec("plotly")
assert _plotly and _plotly.origin
STATIC_URL = "/static/"
STATICFILES_DIRS = [ROOT / "static", ("plotly", Path(_plotly.origin).with_name("package_data"))]
WHITENOISE_USE_FINDERS = True

SQLITE_FILE = DATA_DIR / "bayeslab.sqlite3"
USES_POSTGRES = bool(os.environ.get("DATABASE_URL"))
DATABASES = {
    "default": environment.postgres_database(os.environ["DATABASE_URL"])
    if USES_POSTGRES
    else environment.sqlite_database(SQLITE_FILE)
}

AUTH_USER_MODEL = "accounts.User"
SESSION_ENGINE = "bayeslab.accounts.sessions"
LOGIN_URL = "accounts:sign_in"
LOGIN_REDIRECT_URL = "/"
LOGOUT_REDIRECT_URL = LOGIN_URL
REGISTRATION = environment.switch("BAYESLAB_REGISTRATION", True)
AUTHENTICATION_BACKENDS = ["bayeslab.accounts.passwords.UsernameOrEmail"]
PASSWORD_HASHERS = ["bayeslab.accounts.passwords.Hasher"]
_validators = "django.contrib.auth.password_validation"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"{_validators}.MinimumLengthValidator", "OPTIONS": {"min_length": 10}},
    {"NAME": f"{_validators}.UserAttributeSimilarityValidator"},
    {"NAME": f"{_validators}.CommonPasswordValidator"},
    {"NAME": f"{_validators}.NumericPasswordValidator"},
]
CSRF_FAILURE_VIEW = "bayeslab.errors.csrf_failure"

WORKERS = environment.whole_number("BAYESLAB_WORKERS", 2)
REQUESTS_PER_SECOND = environment.whole_number("BAYESLAB_REQUESTS_PER_SECOND", 20)
DATA_UPLOAD_MAX_MEMORY_SIZE = 10 * 2**20
DATA_UPLOAD_MAX_NUMBER_FIELDS = 10_000

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "safe": {
            "class": "bayeslab.logs.Formatter",
            "format": "%(asctime)s %(levelname)s %(name)s %(message)s",
        }
    },
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "safe"}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {"django": {"handlers": []}, "bayeslab": {"level": "INFO"}},
}

USE_I18N = False
LANGUAGE_CODE = "en-gb"
USE_TZ = True
TIME_ZONE = environment.time_zone()

globals().update(environment.mail_server())
