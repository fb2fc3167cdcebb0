"""Pages on which an instructor brings in a table."""
