"""A student's work on an assignment, its marks and the grade."""
