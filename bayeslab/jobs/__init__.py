"""Work done outside a request, queued in the database."""
