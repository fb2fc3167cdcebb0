"""Loaded before Django's settings, so that no test can touch a real site."""

import atexit
import os
import secrets
import shutil
import tempfile

for name in [name for name in os.environ if name.startswith("BAYESLAB_")]:
    del os.environ[name]
os.environ.pop("DATABASE_URL", None)
if "TEST_DATABASE_URL" in os.environ:
    os.environ["DATABASE_URL"] = os.environ["TEST_DATABASE_URL"]
os.environ["BAYESLAB_DATA_DIR"] = tempfile.mkdtemp(prefix="bayeslab-tests-")
os.environ["BAYESLAB_SECRET_KEY"] = secrets.token_urlsafe(50)
atexit.register(shutil.rmtree, os.environ["BAYESLAB_DATA_DIR"], ignore_errors=True)
