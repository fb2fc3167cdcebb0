from tests.courses.conftest import cast, owner  # noqa: F401
