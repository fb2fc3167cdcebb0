from django.apps import AppConfig


class LabConfig(AppConfig):
    name = "bayeslab.lab"

    def ready(self) -> None:
        from bayeslab.courses import tabs

        tabs.register("Lab", "lab:index", tabs.EVERYONE, order=60)
