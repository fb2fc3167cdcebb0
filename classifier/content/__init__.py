"""Datasets and questions as text files. Bad input raises a Refusal that names the file and the field."""
