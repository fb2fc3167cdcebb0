from django.urls import URLPattern, path

from .views import editing, practice, progress, reading

app_name = "learn"
COURSE = "courses/<int:course_id>/"


def _learning(lessons: str, practising: str) -> list[URLPattern]:
    return [
        path(lessons, reading.lessons, name="lessons"),
        path(f"{lessons}<int:lesson_id>/", reading.lesson, name="lesson"),
        path(practising, progress.overview, name="progress"),
        path(f"{practising}start/", progress.start, name="start"),
        path(f"{practising}<int:practice_id>/", practice.practice, name="practice"),
    ]


urlpatterns = [
    *_learning("learn/", "practice/"),
    *_learning(f"{COURSE}lessons/", f"{COURSE}practice/"),
    path(f"{COURSE}lessons/built-in/", editing.adopt, name="adopt"),
    path(f"{COURSE}lessons/new/", editing.edit, name="edit"),
    path(f"{COURSE}lessons/<int:lesson_id>/edit/", editing.edit, name="edit"),
    path(f"{COURSE}lessons/<int:lesson_id>/move/", editing.move, name="move"),
    path(f"{COURSE}lessons/<int:lesson_id>/delete/", editing.delete, name="delete"),
]
