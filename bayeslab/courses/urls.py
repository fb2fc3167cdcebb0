from django.urls import URLPattern, URLResolver, include, path

from .views import accommodations, assignments, course, home, invitations, items, people

app_name = "courses"

_assignment = [
    path("", assignments.overview, name="assignment"),
    path("edit/", assignments.edit, name="edit_assignment"),
    path("publish/", assignments.publish, name="publish"),
    path("release/", assignments.release, name="release"),
    path("move/", assignments.move, name="move_assignment"),
    path("delete/", assignments.delete, name="delete_assignment"),
    path("accommodations/", accommodations.index, name="accommodations"),
    path("accommodations/<int:enrolment_id>/remove/", accommodations.remove, name="remove_accommodation"),
    path("items/add/", items.add, name="add_items"),
    path("items/points/", items.save_points, name="save_points"),
    path("items/<int:item_id>/change/", items.change, name="change_item"),
]
_course: list[URLPattern | URLResolver] = [
    path("", course.overview, name="course"),
    path("settings/", course.settings, name="settings"),
    path("settings/code/", course.change_code, name="change_code"),
    path("settings/copy/", home.copy, name="copy"),
    path("people/", people.index, name="people"),
    path("people/roster/", people.roster, name="roster"),
    path("people/staff/", people.add_staff, name="add_staff"),
    path("people/links/", invitations.issue, name="links"),
    path("people/<int:enrolment_id>/", people.person, name="person"),
    path("people/<int:enrolment_id>/drop/", people.drop, name="drop"),
    path("people/<int:enrolment_id>/match/", people.match, name="match"),
    path("assignments/new/", assignments.create, name="new_assignment"),
    path("assignments/<int:assignment_id>/", include(_assignment)),
]
urlpatterns = [
    path("", home.home, name="home"),
    path("join/<str:code>/", home.join, name="join"),
    path("invitation/<str:token>/", invitations.follow, name="invitation"),
    path("courses/new/", home.create, name="create"),
    path("courses/<int:course_id>/", include(_course)),
]
