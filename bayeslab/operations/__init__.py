"""Running a site: serving, health, backup and restore."""
