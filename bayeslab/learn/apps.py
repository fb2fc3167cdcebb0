from django.apps import AppConfig


class LearnConfig(AppConfig):
    name = "bayeslab.learn"

    def ready(self) -> None:
        from bayeslab.attempts import panels
        from bayeslab.authoring import extensions
        from bayeslab.courses import signals, tabs

        from . import lesson_files
        from .views import progress

        tabs.register("Lessons", "learn:lessons", tabs.EVERYONE, order=40)
        tabs.register("Practice", "learn:progress", tabs.STUDENTS, order=41)
        tabs.register_start("Use the built-in course", "learn:adopt", order=30)
        extensions.PARTS["lessons"] = extensions.Part(lesson_files.read_lesson, lesson_files.write_lessons)
        signals.course_copied.connect(lesson_files.copy_lessons)
        panels.register(progress.panel)
