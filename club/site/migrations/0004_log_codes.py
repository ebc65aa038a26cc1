from typing import Any

from django.db import migrations

# Release 1.0.0 stored these sentences in the log, and 1.1.0 left them there.
CODES = {
    "Became the first admin.": "FIRST_ADMIN",
    "Started the season “%(season)s”.": "SEASON_STARTED",
    "Ended the season “%(season)s”.": "SEASON_ENDED",
    "Reopened the season “%(season)s”.": "SEASON_REOPENED",
    "Opened a club night.": "NIGHT_OPENED",
    "Checked %(player)s in.": "CHECKED_IN",
    "Checked %(player)s out.": "CHECKED_OUT",
    "Started round %(number)s.": "ROUND_STARTED",
    "Seated the waiting players in round %(number)s.": "WAITING_SEATED",
    "Set the night's number of rounds to %(number)s.": "ROUNDS_PLANNED",
    "Let rounds start automatically.": "ROUNDS_AUTOMATIC",
    "Made rounds wait for a tap.": "ROUNDS_MANUAL",
    "Changed the night's settings.": "NIGHT_SETTINGS",
    "Told table %(number)s to stop waiting.": "TABLE_HURRIED",
    "Closed table %(number)s.": "TABLE_CLOSED",
    "Ended the club night.": "NIGHT_ENDED",
    "Imported a roster. New players: %(count)s.": "ROSTER_IMPORTED",
    "Downloaded the list of players.": "PLAYERS_DOWNLOADED",
    "Downloaded the list of matches.": "MATCHES_DOWNLOADED",
    "Downloaded the leaderboard.": "LEADERBOARD_DOWNLOADED",
    "Opened the sheet of claim codes.": "CLAIM_SHEET_OPENED",
    "Made %(player)s an ordinary member.": "MADE_MEMBER",
    "Made %(player)s a steward.": "MADE_STEWARD",
    "Made %(player)s an admin.": "MADE_ADMIN",
    "Added %(player)s.": "PLAYER_ADDED",
    "Renamed %(old_name)s to %(new_name)s.": "PLAYER_RENAMED",
    "Suspended %(player)s.": "PLAYER_SUSPENDED",
    "Restored %(player)s.": "PLAYER_RESTORED",
    "Set a new password for %(player)s.": "PASSWORD_SET",
    "Made a one-time code for %(player)s.": "CODE_ISSUED",
    "Removed a player, now called %(player)s.": "PLAYER_REMOVED",
    "Approved request %(number)s for the name %(player)s.": "CLAIM_APPROVED",
    "Declined request %(number)s for the name %(player)s.": "CLAIM_DECLINED",
    "Merged %(old_name)s into %(player)s.": "PLAYERS_MERGED",
    "Named the club %(value)s.": "NAME_SET",
    "Set the time zone to %(value)s.": "TIME_ZONE_SET",
    "Set the time zone to the laptop's.": "TIME_ZONE_CLEARED",
    "Announced: %(value)s": "ANNOUNCEMENT_SET",
    "Ended the announcement.": "ANNOUNCEMENT_CLEARED",
    "Opened joining.": "JOINING_OPEN_SET",
    "Closed joining.": "JOINING_OPEN_CLEARED",
    "Set the club code.": "CLUB_CODE_SET",
    "Removed the club code.": "CLUB_CODE_CLEARED",
    "Set the wifi name.": "WIFI_NAME_SET",
    "Removed the wifi name.": "WIFI_NAME_CLEARED",
    "Set the wifi password.": "WIFI_PASSWORD_SET",
    "Removed the wifi password.": "WIFI_PASSWORD_CLEARED",
    "Aborted match %(number)s.": "MATCH_ABORTED",
    "Voided match %(number)s.": "MATCH_VOIDED",
    "Made match %(number)s count again.": "MATCH_UNVOIDED",
    "Entered match %(number)s, played with real cards.": "RESULT_ENTERED",
    "Paused all clocks.": "CLOCKS_PAUSED",
    "Restarted the clocks.": "CLOCKS_RESTARTED",
    "Set the club's address to %(address)s.": "ADDRESS_SET",
    "Downloaded a backup.": "BACKUP_DOWNLOADED",
}


def store_codes(apps: Any, schema_editor: Any) -> None:
    entries = apps.get_model("site", "LoggedAction").objects.using(schema_editor.connection.alias)
    for sentence in CODES.keys() & set(entries.values_list("message", flat=True)):
        entries.filter(message=sentence).update(message=CODES[sentence])
    # PostgreSQL alters no table that has checks pending, and later migrations share this transaction.
    schema_editor.connection.check_constraints(["site_loggedaction"])


class Migration(migrations.Migration):
    dependencies = [
        ("site", "0003_known_cards"),
    ]

    operations = [
        migrations.RunPython(store_codes, migrations.RunPython.noop),
    ]
