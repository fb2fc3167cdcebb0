from django.urls import include, path

from .views import exports, gradebook, insight

app_name = "reports"

_pages = [
    path("gradebook/", gradebook.show, name="gradebook"),
    path("gradebook/grades.csv", gradebook.as_csv, name="csv"),
    path("gradebook/grades.xlsx", gradebook.as_xlsx, name="xlsx"),
    path("gradebook/canvas/", exports.canvas, name="canvas"),
    path("gradebook/moodle/", exports.moodle, name="moodle"),
    path("gradebook/blackboard/", exports.blackboard, name="blackboard"),
    path("assignments/<int:assignment_id>/insight/", insight.show, name="insight"),
    path("assignments/<int:assignment_id>/insight/matches/", insight.matches, name="matches"),
]
urlpatterns = [path("courses/<int:course_id>/", include(_pages))]
