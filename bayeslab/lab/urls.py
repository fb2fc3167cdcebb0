from django.urls import path

from . import views

app_name = "lab"
urlpatterns = [
    path("courses/<int:course_id>/lab/", views.index, name="index"),
    path("courses/<int:course_id>/lab/explore/", views.explore, name="bench"),
]
