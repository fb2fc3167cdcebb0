from django.urls import path

from bayeslab.jobs import views

app_name = "jobs"
urlpatterns = [
    path("jobs/<int:job_id>/", views.progress, name="progress"),
    path("jobs/<int:job_id>/download/", views.download, name="download"),
]
