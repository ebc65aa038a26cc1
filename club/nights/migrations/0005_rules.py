from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("nights", "0004_totals_and_rulings"),
    ]

    operations = [
        migrations.AddField(
            model_name="night",
            name="rules_key",
            field=models.CharField(
                choices=[("pepan-durak", "Pepan Durak"), ("dudak", "Dudák")],
                default="pepan-durak",
                max_length=16,
            ),
        ),
    ]
