"""The WSGI application that `bayeslab serve` runs."""

import os

from django.core.wsgi import get_wsgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "bayeslab.settings")
application = get_wsgi_application()
