"""The floor: the same server and database, with only the middleware of a new Django project and one view."""
