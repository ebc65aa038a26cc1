from typing import Any

import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


def keep_announced_podiums(apps: Any, schema_editor: Any) -> None:
    apps.get_model("nights", "Night").objects.filter(is_open=False).update(old_scoring=True)


class Migration(migrations.Migration):
    dependencies = [
        ("game", "0001_initial"),
        ("nights", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AddField(
            model_name="night",
            name="final_size",
            field=models.PositiveSmallIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="night",
            name="name",
            field=models.CharField(blank=True, max_length=60),
        ),
        migrations.AddField(
            model_name="night",
            name="old_scoring",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="night",
            name="real_cards",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="nightmatch",
            name="entered_by",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddField(
            model_name="nightmatch",
            name="replaced",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="game.match",
            ),
        ),
        migrations.AddField(
            model_name="nighttable",
            name="real_cards",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="round",
            name="is_final",
            field=models.BooleanField(default=False),
        ),
        migrations.CreateModel(
            name="Disagreement",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("places", models.JSONField()),
                (
                    "by",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "deal",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="disagreements",
                        to="nights.nightmatch",
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.RunPython(keep_announced_podiums, migrations.RunPython.noop),
    ]
