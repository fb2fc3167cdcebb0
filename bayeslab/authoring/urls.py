from django.urls import path

from .views import starting

app_name = "authoring"
urlpatterns = [path("courses/<int:course_id>/questions/new/", starting.choose, name="new")]
