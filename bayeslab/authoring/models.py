from django.db import models
from django.urls import reverse

from bayeslab.courses.models import Assignment, Course
from classifier.models import Question


class PrintRun(models.Model):
    """A set of papers, kept so that they and their keys can be printed again with the same numbers."""

    course = models.ForeignKey(Course, models.CASCADE, related_name="+")
    assignment = models.ForeignKey(Assignment, models.SET_NULL, null=True, related_name="+")
    question = models.ForeignKey(Question, models.SET_NULL, null=True, related_name="+")
    title = models.CharField(max_length=200)
    instructions = models.TextField(blank=True)
    parts = models.JSONField()  # [version id, points or ""] for each question
    count = models.PositiveSmallIntegerField()
    papers = models.JSONField(default=list)  # each paper's variant ids; empty until they are dealt
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("authoring:papers", args=[self.course_id, self.pk])
