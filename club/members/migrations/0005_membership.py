from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("members", "0004_merged_into"),
    ]

    operations = [
        migrations.AddField(
            model_name="player",
            name="membership",
            field=models.CharField(
                choices=[("member", "Member"), ("guest", "Guest"), ("former", "Former member")],
                default="member",
                max_length=6,
                verbose_name="status",
            ),
        ),
        migrations.AddField(
            model_name="player",
            name="note",
            field=models.CharField(blank=True, max_length=500, verbose_name="private note"),
        ),
    ]
