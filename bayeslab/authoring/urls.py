from django.urls import include, path

from .views import bank, editing, files, paper, starting

app_name = "authoring"
_pages = [
    path("questions/", bank.index, name="bank"),
    path("questions/new/", starting.new, name="new"),
    path("questions/files/", files.in_and_out, name="files"),
    path("questions/export.zip", files.export_course, name="export_course"),
    path("questions/papers/<int:run_id>/", paper.papers, name="papers"),
    path("questions/<int:question_id>/", editing.edit, name="edit"),
    path("questions/<int:question_id>/duplicate/", bank.duplicate, name="duplicate"),
    path("questions/<int:question_id>/archive/", bank.archive, name="archive"),
    path("questions/<int:question_id>/export.zip", files.export_question, name="export_question"),
    path("questions/<int:question_id>/print/", paper.of_question, name="question_paper"),
    path("assignments/<int:assignment_id>/print/", paper.of_assignment, name="assignment_paper"),
    path("assignments/<int:assignment_id>/export.zip", files.export_assignment, name="export_assignment"),
]
urlpatterns = [path("courses/<int:course_id>/", include(_pages))]
