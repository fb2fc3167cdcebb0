import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("classifier", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Upload",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "file_name",
                    models.CharField(
                        blank=True, help_text="Empty if it was pasted or typed.", max_length=255
                    ),
                ),
                ("content", models.BinaryField()),
                (
                    "options",
                    models.JSONField(default=dict, help_text="What the author has said about the file."),
                ),
                (
                    "columns",
                    models.JSONField(
                        default=dict, help_text="What the author has said about each column, by name."
                    ),
                ),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                (
                    "bank",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="classifier.bank"
                    ),
                ),
            ],
        ),
    ]
