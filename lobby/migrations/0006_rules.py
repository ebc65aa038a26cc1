from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("lobby", "0005_matched_chairs"),
    ]

    operations = [
        migrations.AddField(
            model_name="table",
            name="rules_key",
            field=models.CharField(
                blank=True,
                choices=[("pepan-durak", "Pepan Durak"), ("dudak", "Dudák")],
                max_length=16,
                verbose_name="game",
            ),
        ),
    ]
