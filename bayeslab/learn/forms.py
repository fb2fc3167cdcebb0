from typing import Any

from django import forms
from django.db.models import Q

from classifier.engine.refusal import Refusal
from classifier.models import Question

from .figures import check_figure, parse
from .models import Lesson


class LessonForm(forms.ModelForm):
    practice = forms.ModelMultipleChoiceField(
        Question.objects.none(),
        label="Questions to practise",
        help_text="Students get other numbers, never graded ones. A question in an exam is left out, "
        "and so is a choice question in any assignment.",
        widget=forms.CheckboxSelectMultiple,
        required=False,
    )

    class Meta:
        model = Lesson
        fields = ("title", "summary", "text", "figure", "published")
        labels = {"published": "Students can read this lesson"}
        help_texts = {
            "summary": "One line, for the list of lessons.",
            "text": "Markdown, with mathematics between dollar signs. "
            "The figure stands where a line says [figure], or else at the end.",
            "figure": "In TOML: a question kind, its settings and the controls that change them. "
            "Its answers are shown, so give it numbers that you do not grade.",
        }
        widgets = {
            "text": forms.Textarea({"rows": 24, "class": "source"}),
            "figure": forms.Textarea({"rows": 18, "class": "source", "spellcheck": "false"}),
        }

    def __init__(self, data: Any, instance: Lesson) -> None:
        self.offered = list(instance.offers.values_list("question", flat=True)) if instance.pk else []
        super().__init__(data, instance=instance, initial={"practice": self.offered})
        questions = instance.course.bank.questions.filter(Q(archived=False) | Q(pk__in=self.offered))
        self.fields["practice"].queryset = questions.only("title", "bank").order_by("title")  # type: ignore[attr-defined]

    def clean_text(self) -> str:
        return self.cleaned_data["text"].replace("\r\n", "\n")

    def clean_figure(self) -> str:
        if text := self.cleaned_data["figure"].replace("\r\n", "\n"):
            try:
                check_figure(parse(text))
            except Refusal as refusal:
                raise forms.ValidationError(str(refusal)) from None
        return text

    def store(self) -> Lesson:
        if not self.instance.pk:
            self.instance.place_last()
        lesson = self.save()
        places = {pk: place for place, pk in enumerate(self.offered)}
        lesson.offer(sorted(self.cleaned_data["practice"], key=lambda each: places.get(each.pk, len(places))))
        return lesson
