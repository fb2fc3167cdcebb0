from django.apps import AppConfig


class ReviewConfig(AppConfig):
    name = "bayeslab.review"

    def ready(self) -> None:
        from bayeslab.attempts import panels
        from bayeslab.courses import notices, tabs

        from . import queues
        from .views import appeals

        tabs.register("Review", "review:submissions", order=20)
        tabs.register_assignment("Submissions", "review:assignment", order=10)
        tabs.register_assignment("Paper answers", "review:paper", order=86)
        tabs.register_assignment("Regrade", "review:regrade", tabs.INSTRUCTORS, order=84)
        tabs.register_person("Their work", "review:student")
        tabs.register_person("Export or erase", "review:personal_data")
        panels.register(appeals.panel)
        notices.register(queues.waiting_notices)
