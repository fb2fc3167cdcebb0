"""Courses, their people, and their assignments with dates and rules."""
