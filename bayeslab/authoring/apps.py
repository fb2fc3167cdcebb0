from django.apps import AppConfig


class AuthoringConfig(AppConfig):
    name = "bayeslab.authoring"

    def ready(self) -> None:
        from bayeslab.courses import tabs

        tabs.register("Questions", "authoring:bank", tabs.INSTRUCTORS, order=10)
        tabs.register_start("Start from your data", "datasets:upload", order=10)
        tabs.register_start("Write a question", "authoring:new", order=20)
        tabs.register_assignment("Print and export", "authoring:assignment_paper", tabs.INSTRUCTORS, order=85)
