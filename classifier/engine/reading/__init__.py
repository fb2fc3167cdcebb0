"""What a student typed, as a value. Text that could mean two things is refused, never guessed at."""

from classifier.engine.reading.answer import Form, Reading, read_number

__all__ = ["Form", "Reading", "read_number"]
