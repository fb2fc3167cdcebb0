from django.apps import AppConfig


class CoursesConfig(AppConfig):
    name = "bayeslab.courses"

    def ready(self) -> None:
        from . import invitations, tabs  # noqa: F401  Connects its receiver.

        tabs.register("Assignments", "courses:course", tabs.STAFF, order=0)
        tabs.register("People", "courses:people", tabs.STAFF, order=35)
        tabs.register("Settings", "courses:settings", tabs.INSTRUCTORS, order=100)
        tabs.register_assignment("Overview", "courses:assignment", tabs.STAFF, order=0)
        tabs.register_assignment("Accommodations", "courses:accommodations", tabs.STAFF, order=82)
        tabs.register_assignment("Dates and rules", "courses:edit_assignment", tabs.INSTRUCTORS, order=1)
