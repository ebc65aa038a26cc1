from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("game", "0004_known_cards"),
    ]

    operations = [
        migrations.AddField(
            model_name="match",
            name="rules_key",
            field=models.CharField(
                choices=[("pepan-durak", "Pepan Durak"), ("dudak", "Dudák")],
                default="pepan-durak",
                editable=False,
                max_length=16,
                verbose_name="game",
            ),
        ),
    ]
