from django.apps import AppConfig


class AttemptsConfig(AppConfig):
    name = "bayeslab.attempts"

    def ready(self) -> None:
        from bayeslab.courses import tabs

        tabs.register("Assignments", "attempts:course", tabs.STUDENTS, order=0)
        tabs.register_assignment("Exam room", "attempts:monitor", order=5, exams_only=True)
        tabs.register_assignment("Student’s view", "attempts:assignment", order=80)
