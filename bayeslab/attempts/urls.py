from django.urls import URLPattern, URLResolver, include, path

from .views import exam, monitor, overview, question

app_name = "attempts"

_work = [
    path("drafts/<int:sheet_id>/<int:variant_id>/", question.draft, name="draft"),
    path("<int:assignment_id>/questions/<int:item_id>/", question.question, name="question"),
    path(
        "<int:assignment_id>/questions/<int:item_id>/attempts/<int:number>/", question.attempt, name="attempt"
    ),
    path("<int:assignment_id>/questions/<int:item_id>/solution/", question.solution, name="solution"),
    path("<int:assignment_id>/clock/", exam.clock, name="clock"),
    path("<int:assignment_id>/start/", exam.start, name="start"),
    path("<int:assignment_id>/hand-in/", exam.hand_in, name="hand_in"),
    path("<int:assignment_id>/", overview.assignment, name="assignment"),
    path("", overview.course, name="course"),
]
_room = [
    path("", monitor.monitor, name="monitor"),
    path("change/", monitor.change, name="give_time"),
]
urlpatterns: list[URLPattern | URLResolver] = [
    path("courses/<int:course_id>/work/", include(_work)),
    path("courses/<int:course_id>/assignments/<int:assignment_id>/room/", include(_room)),
]
