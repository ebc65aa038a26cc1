from typing import Any

from django.db import migrations

from club.members.names import plain_key


def derive_plain_keys(apps: Any, schema_editor: Any) -> None:
    """They now leave out apostrophes, quotes and hyphens."""
    players = apps.get_model("members", "Player").objects
    for pk, name, stored in players.values_list("pk", "username", "plain_key"):
        if plain_key(name) != stored:
            players.filter(pk=pk).update(plain_key=plain_key(name))


class Migration(migrations.Migration):
    dependencies = [("members", "0002_without_phone")]

    operations = [migrations.RunPython(derive_plain_keys, migrations.RunPython.noop)]
