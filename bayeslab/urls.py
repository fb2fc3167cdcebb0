from django.contrib import admin
from django.urls import include, path

APPS = (
    "attempts",
    "accounts",
    "jobs",
    "courses",
    "datasets",
    "authoring",
    "lab",
    "learn",
    "review",
    "reports",
    "lms",
    "demo",
)

urlpatterns = [
    *(path("", include(f"bayeslab.{app}.urls")) for app in APPS),
    path("", include("classifier.sheets.urls")),
    path("admin/", admin.site.urls),
]

handler400 = "bayeslab.errors.bad_request"
handler403 = "bayeslab.errors.forbidden"
handler404 = "bayeslab.errors.not_found"
handler500 = "bayeslab.errors.server_error"
