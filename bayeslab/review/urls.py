from django.urls import URLPattern, URLResolver, include, path

from .views import appeals, lists, paper, personal, regrade, sheets, submissions

app_name = "review"

_assignment = [
    path("submissions/", lists.submissions, name="assignment"),
    path("paper/", paper.start, name="paper"),
    path("paper/store/", paper.store, name="store_paper"),
    path("paper/<int:item_id>/", paper.type_in, name="type_paper"),
    path("paper/<int:item_id>/table/", paper.blank_table, name="paper_table"),
    path("regrade/", regrade.choose, name="regrade"),
    path("regrade/preview/", regrade.preview, name="regrade_preview"),
    path("regrade/<int:item_id>/void/", regrade.void, name="void"),
]
_course: list[URLPattern | URLResolver] = [
    path("review/", lists.submissions, name="submissions"),
    path("review/appeals/", appeals.queue, name="appeals"),
    path("review/written/", lists.written, name="written"),
    path("review/log/", lists.log, name="log"),
    path("review/<int:submission_id>/", submissions.show, name="submission"),
    path("review/<int:submission_id>/move/", submissions.move, name="move"),
    path("review/<int:submission_id>/steps/<str:slot>/", submissions.step, name="step"),
    path("review/students/<int:enrolment_id>/", sheets.student, name="student"),
    path("review/students/<int:enrolment_id>/<int:item_id>/", sheets.show, name="sheet"),
    path("another-look/<int:submission_id>/", appeals.ask, name="ask"),
    path("people/<int:enrolment_id>/data/", personal.show, name="personal_data"),
    path("people/<int:enrolment_id>/data/export/", personal.export, name="export"),
    path("assignments/<int:assignment_id>/", include(_assignment)),
]
urlpatterns = [path("courses/<int:course_id>/", include(_course))]
