"""The gradebook and an assignment's statistics."""
