"""What later migrations have made of a kept club's rows. Each that reshapes any says so here."""

from importlib import import_module

from game.matches.order import GAP


def reshaped(tables, release):
    if release in ("1.0.0", "1.1.0"):
        _results_name_their_seasons(tables)
        _the_log_has_codes(tables)
        tables["lobby.lastchange"] = tables.pop("lobby.edition")
        _champions_are_first_places(tables)
        tables["members.deskrequest"] = tables.pop("members.claim")
        _drop(tables["members.deskrequest"], "password", "weak_password", "approved")
    if release == "1.0.0":  # Its ratings are worked out anew, which `rebuild_ratings` checks.
        _drop(tables["standings.standing"], "mu", "sigma", "rating", "change")
    return tables


def _results_name_their_seasons(tables):
    for row in tables["game.match"] + tables["standings.standing"]:
        row["sequence"] = row["sequence"] and row["sequence"] * GAP
    for season in tables["standings.season"]:
        season["first_day"] = season["started_at"][:10]
        season["last_day"] = season["ended_at"] and season["ended_at"][:10]
    _drop(tables["standings.season"], "started_at", "ended_at", "after_sequence", "last_sequence")
    _drop(tables["standings.standing"], "points")
    _drop(tables["nights.night"], "old_scoring")
    for copy in ("standings.leaguenight", "standings.methodchoice"):
        tables.pop(copy, None)


def _the_log_has_codes(tables):
    codes = import_module("club.site.migrations.0004_log_codes").CODES
    for entry in tables["site.loggedaction"]:
        entry["message"] = codes.get(entry["message"], entry["message"])


def _champions_are_first_places(tables):
    champions = tables.pop("standings.earlierchampion", [])
    tables["standings.earlierplace"] = [row | {"rank": 1} for row in champions]


def _drop(rows, *columns):
    for row in rows:
        for column in columns:
            row.pop(column, None)
