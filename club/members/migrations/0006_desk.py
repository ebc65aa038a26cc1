import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("members", "0005_membership"),
    ]

    operations = [
        migrations.AddField(
            model_name="player",
            name="let_in_at",
            field=models.DateTimeField(editable=False, null=True),
        ),
        migrations.AddField(
            model_name="player",
            name="code_role",
            field=models.CharField(blank=True, editable=False, max_length=7),
        ),
        migrations.RenameModel(old_name="Claim", new_name="DeskRequest"),
        # An approved claim has given its password to the player already.
        migrations.RemoveField(model_name="deskrequest", name="password"),
        migrations.RemoveField(model_name="deskrequest", name="weak_password"),
        migrations.RemoveField(model_name="deskrequest", name="approved"),
        migrations.AlterField(
            model_name="deskrequest",
            name="player",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="desk_requests",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddField(
            model_name="deskrequest",
            name="device",
            field=models.CharField(blank=True, max_length=40),
        ),
        migrations.AddField(
            model_name="deskrequest",
            name="address",
            field=models.CharField(blank=True, max_length=64),
        ),
        migrations.AddField(
            model_name="deskrequest",
            name="approved_by",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddField(
            model_name="deskrequest",
            name="approved_at",
            field=models.DateTimeField(null=True),
        ),
    ]
