from tests.courses.conftest import cast, owner

__all__ = ["cast", "owner"]
