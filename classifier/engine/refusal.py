class Refusal(ValueError):
    """Input that cannot be used. The message names the cause, for the person who gave it."""

    def __init__(self, message: str, field: str | None = None) -> None:
        super().__init__(message)
        self.field = field
