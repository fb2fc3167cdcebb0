"""The WSGI application that `bayeslab serve` runs."""

import gc
import multiprocessing
import os
import signal
import sys
import threading
from importlib import import_module

from django.core.wsgi import get_wsgi_application


def _stop_with(parent: multiprocessing.process.BaseProcess) -> None:
    """If the server is killed outright, its workers must not stay behind, holding the port."""
    parent.join()
    os.kill(os.getpid(), signal.SIGTERM)


if _parent := multiprocessing.parent_process():
    if sys.platform != "win32":
        # Ctrl+C reaches every process, and the parent then sends SIGTERM. Given both at once,
        # a granian worker can miss both. Threads inherit this mask, so it is set before any start.
        signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    threading.Thread(target=_stop_with, args=(_parent,), daemon=True).start()

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "bayeslab.settings")
application = get_wsgi_application()
import_module("bayeslab.urls")  # Now, so that the first student does not wait for it.

# A worksheet is thousands of small objects. By default the collector would stop for them many times in each
# request, and now and then walk all of Django as well.
gc.freeze()
gc.set_threshold(5000, 5, 5)
