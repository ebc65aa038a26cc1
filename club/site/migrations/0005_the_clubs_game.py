from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("site", "0004_log_codes"),
    ]

    operations = [
        migrations.AddField(
            model_name="club",
            name="rules_key",
            field=models.CharField(
                choices=[("pepan-durak", "Pepan Durak"), ("dudak", "Dudák")],
                default="pepan-durak",
                max_length=16,
                verbose_name="the club’s game",
            ),
        ),
    ]
