from typing import Any

import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


def mark_what_merges_may_have_left(apps: Any, schema_editor: Any) -> None:
    """Earlier releases did not store which erased accounts were merged, or into whom.

    Such an account has no result, and was not removed by an admin. It points to itself, so that
    a backup from before the merge gives its matches back to a name.
    """
    database = schema_editor.connection.alias
    log = apps.get_model("site", "LoggedAction").objects.using(database)
    if log.filter(message="PLAYERS_MERGED").exists():
        results = (
            apps.get_model("game", "Seat")
            .objects.using(database)
            .filter(player__isnull=False)
            .exclude(match__status="aborted")
        )
        removals = log.filter(message="PLAYER_REMOVED", player__isnull=False)
        erased = apps.get_model("members", "Player").objects.using(database).filter(erased=True)
        in_doubt = erased.exclude(pk__in=results.values("player")).exclude(
            pk__in=removals.values("player")
        )
        in_doubt.update(merged_into=models.F("pk"))
        # PostgreSQL alters no table that has checks pending, and later migrations share this transaction.
        schema_editor.connection.check_constraints(["members_player"])


class Migration(migrations.Migration):
    dependencies = [
        ("game", "0001_initial"),
        ("members", "0003_plain_keys"),
        ("site", "0004_log_codes"),
    ]

    operations = [
        migrations.AddField(
            model_name="player",
            name="merged_into",
            field=models.ForeignKey(
                db_index=False,
                editable=False,
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.RunPython(mark_what_merges_may_have_left, migrations.RunPython.noop),
    ]
