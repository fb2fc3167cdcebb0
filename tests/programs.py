import os
import shutil

import pytest


def required(*names):
    """The path of the first of these programs that is installed. Without one, skip; under CI, fail."""
    path = os.pathsep.join([os.environ.get("PATH", ""), "/usr/sbin"])
    for name in names:
        if found := shutil.which(name, path=path):
            return found
    return (pytest.fail if os.environ.get("CI") else pytest.skip)(f"needs {names[0]} on PATH")
