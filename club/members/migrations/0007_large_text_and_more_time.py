from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("members", "0006_desk")]

    operations = [
        migrations.AddField(
            model_name="player",
            name="large_text",
            field=models.BooleanField(default=False, editable=False),
        ),
        migrations.AddField(
            model_name="player",
            name="more_time",
            field=models.BooleanField(default=False, editable=False),
        ),
    ]
