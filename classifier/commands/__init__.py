"""`bayeslab solve` and `bayeslab mark`, which need no database and never load Django."""
