"""The Django project: settings, the command line, and the pages as small apps."""
