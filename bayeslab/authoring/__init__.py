"""Pages on which an instructor writes questions and moves content in and out."""
