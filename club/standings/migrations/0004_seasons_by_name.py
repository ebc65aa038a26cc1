"""Nights and matches name their season, where moments and sequence numbers used to imply it."""

from collections.abc import Iterator
from itertools import groupby
from operator import itemgetter
from typing import Any
from zoneinfo import ZoneInfo, available_timezones

from django.conf import settings
from django.db import migrations, models
from django.db.models import F
from django.utils import timezone

GAP = 2**32


def name_the_seasons(apps: Any, schema_editor: Any) -> None:
    seasons = list(apps.get_model("standings", "Season").objects.all())
    _give_days(apps, seasons)
    _place_nights(apps, seasons)
    points = apps.get_model("standings", "MatchPoints")
    points.objects.bulk_create((points(**row) for row in _match_points(apps, seasons)), 1000)
    apps.get_model("standings", "Standing").objects.update(sequence=F("sequence") * GAP)
    _leave_the_old_rating(apps)
    schema_editor.connection.check_constraints()  # PostgreSQL alters no table with checks pending.


def _give_days(apps: Any, seasons: list[Any]) -> None:
    club = apps.get_model("site", "Club").objects.first()
    chosen = club and club.time_zone in available_timezones()
    zone = ZoneInfo(club.time_zone if chosen else settings.TIME_ZONE)
    for season in seasons:
        season.first_day = season.started_at.astimezone(zone).date()
        season.last_day = season.ended_at and season.ended_at.astimezone(zone).date()
        season.save()


def _place_nights(apps: Any, seasons: list[Any]) -> None:
    nights = apps.get_model("nights", "Night").objects.all()
    copies = apps.get_model("standings", "LeagueNight").objects
    copies.exclude(pk__in=nights.filter(is_open=False)).delete()
    for night in nights:
        if copy := copies.filter(pk=night.pk).first():
            played_at, night.placings_revision = copy.played_at, int(not copy.outdated)
        elif first := night.rounds.order_by("number").first():
            played_at = max(night.opened_at, first.started_at)
            played_at = min(played_at, night.ended_at or played_at)
        else:
            played_at = timezone.now()
        for season in seasons:
            if season.started_at <= played_at and not (
                season.ended_at and season.ended_at <= played_at
            ):
                night.season = season
        night.save()


def _match_points(apps: Any, seasons: list[Any]) -> Iterator[dict[str, Any]]:
    seats = apps.get_model("game", "Seat").objects.filter(
        match__kind__in=["rated", "real_cards"], match__status__in=["finished", "void"]
    )
    rows = seats.order_by("match").values_list(
        "match", "match__sequence", "match__status", "player", "place"
    )
    for (match, sequence, status), of_match in groupby(list(rows), itemgetter(0, 1, 2)):
        *_, players, places = zip(*of_match, strict=True)
        number, counts = sequence // GAP, status == "finished"
        during = [
            season.pk
            for season in seasons
            if season.after_sequence < number
            and (season.last_sequence is None or number <= season.last_sequence)
        ]
        for player, place in zip(players, places, strict=True):
            halves = 2 * sum(other > place for other in places) + places.count(place) - 1
            alone = counts and places.count(place) == 1
            yield {
                "match_id": match,
                "player_id": player,
                "season_id": during[0] if during else None,
                "played": int(counts),
                "points": counts * 12 * halves // (2 * (len(places) - 1)),
                "wins": int(alone and place == 1),
                "duraks": int(alone and place == len(places)),
            }


def _leave_the_old_rating(apps: Any) -> None:
    if apps.get_model("standings", "MethodChoice").objects.filter(keeps_old=True).exists():
        apps.get_model("standings", "RebuildRequest").objects.create()
        for admin in apps.get_model("members", "Player").objects.filter(is_superuser=True):
            apps.get_model("standings", "RatingNotice").objects.create(admin=admin)


class Migration(migrations.Migration):
    dependencies = [
        ("game", "0005_gaps_in_the_order"),
        ("members", "0003_plain_keys"),
        ("nights", "0003_seasons_and_slips"),
        ("site", "0003_known_cards"),
        ("standings", "0003_method_choice"),
    ]

    operations = [
        migrations.AlterField(
            "standing", "sequence", models.PositiveBigIntegerField(db_index=True)
        ),
        migrations.RemoveField("standing", "points"),
        migrations.AddField("rebuildrequest", "since", models.PositiveBigIntegerField(default=0)),
        migrations.AddField("season", "first_day", models.DateField(null=True)),
        migrations.AddField("season", "last_day", models.DateField(null=True)),
        migrations.CreateModel(
            "RatingNotice",
            [
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "admin",
                    models.OneToOneField(
                        on_delete=models.CASCADE, related_name="+", to=settings.AUTH_USER_MODEL
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            "MatchPoints",
            [
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("played", models.PositiveSmallIntegerField()),
                ("points", models.PositiveSmallIntegerField()),
                ("wins", models.PositiveSmallIntegerField()),
                ("duraks", models.PositiveSmallIntegerField()),
                (
                    "match",
                    models.ForeignKey(
                        db_index=False, on_delete=models.CASCADE, related_name="+", to="game.match"
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=models.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "season",
                    models.ForeignKey(
                        db_index=False,
                        null=True,
                        on_delete=models.SET_NULL,
                        related_name="+",
                        to="standings.season",
                    ),
                ),
            ],
            options={
                "indexes": [
                    models.Index(
                        fields=["season", "player", "played", "points", "wins", "duraks"],
                        name="points_by_season",
                    )
                ],
                "constraints": [
                    models.UniqueConstraint(fields=("match", "player"), name="points_once")
                ],
            },
        ),
        migrations.RunPython(name_the_seasons),
        migrations.AlterField("season", "first_day", models.DateField()),
        migrations.RemoveConstraint("season", "season_ends_whole"),
        *(
            migrations.RemoveField("season", name)
            for name in ("started_at", "ended_at", "after_sequence", "last_sequence")
        ),
        migrations.AlterField(
            "placing",
            "night",
            models.ForeignKey(
                db_index=False, on_delete=models.CASCADE, related_name="placings", to="nights.night"
            ),
        ),
        migrations.DeleteModel("LeagueNight"),
        migrations.DeleteModel("MethodChoice"),
    ]
