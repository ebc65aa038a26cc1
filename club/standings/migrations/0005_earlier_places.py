import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("standings", "0004_seasons_by_name"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.RenameModel("EarlierChampion", "EarlierPlace"),
        migrations.AddField("earlierplace", "rank", models.PositiveSmallIntegerField(default=1)),
        migrations.AddField("earlierplace", "points", models.FloatField(null=True)),
        migrations.AlterModelOptions(
            "earlierplace", {"ordering": ["-year", "title", "rank", "pk"]}
        ),
        migrations.CreateModel(
            name="StatusAtEnd",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("was_guest", models.BooleanField()),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "season",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="standings.season",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("season", "player"), name="one_status")
                ]
            },
        ),
    ]
