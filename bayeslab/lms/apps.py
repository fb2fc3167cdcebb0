from django.apps import AppConfig


class LmsConfig(AppConfig):
    name = "bayeslab.lms"

    def ready(self) -> None:
        from bayeslab.courses import tabs

        from . import linking, people  # noqa: F401  Connects their receivers.

        tabs.register("LMS", "lms:course", tabs.INSTRUCTORS, order=90)
