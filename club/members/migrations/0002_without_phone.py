from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("members", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="player",
            name="without_phone",
            field=models.BooleanField(default=False, editable=False),
        ),
    ]
