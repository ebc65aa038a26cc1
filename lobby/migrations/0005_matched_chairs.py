from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("lobby", "0004_last_change")]

    operations = [
        migrations.AddField("chair", "matched", models.BooleanField(default=False)),
        migrations.AlterField(
            "notice",
            "kind",
            models.CharField(
                choices=[
                    ("removed", "Removed"),
                    ("declined", "Declined"),
                    ("offline", "Offline"),
                    ("left_out", "Left Out"),
                    ("never_came", "Never Came"),
                    ("undecided", "Undecided"),
                    ("unanswered", "Unanswered"),
                    ("called_off", "Called Off"),
                    ("now_unrated", "Now Unrated"),
                ],
                max_length=12,
            ),
        ),
    ]
