from django.apps import AppConfig


class ReportsConfig(AppConfig):
    name = "bayeslab.reports"

    def ready(self) -> None:
        from bayeslab.courses import tabs

        tabs.register("Gradebook", "reports:gradebook", order=30)
        tabs.register_assignment("Insight", "reports:insight", order=20)
