from django.apps import AppConfig


class DatasetsConfig(AppConfig):
    name = "bayeslab.datasets"

    def ready(self) -> None:
        from bayeslab.courses import tabs

        tabs.register("Datasets", "datasets:list", tabs.INSTRUCTORS, order=20)
