from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("game", "0005_gaps_in_the_order"),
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
