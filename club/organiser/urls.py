from django.urls import URLPattern, URLResolver, include, path

from club.organiser.admin import site
from club.organiser.desk import decline, decline_crowd, let_in
from club.organiser.views import (
    desk,
    home,
    matches,
    merging,
    more_time,
    night,
    people,
    players,
    report,
    walk_in,
)

_player = [
    path("", players.show, name="organiser_player"),
    path("code/", players.code, name="organiser_code"),
    path("role/", players.set_role, name="organiser_role"),
    path("note/", players.set_note, name="organiser_note"),
    path("more-time/", more_time.set_more_time, name="organiser_more_time"),
    path("merge/", merging.choose, name="organiser_merge_choice"),
    *(
        path(f"{change}/", players.change_account, {"change": change}, f"organiser_{change}")
        for change in ("suspend", "restore", "remove")
    ),
]

_desk = [
    path("", desk.region, {"name": "requests"}, "desk_requests"),
    path("said/", desk.region, {"name": "said"}, "desk_said"),
    path("<int:request_id>/let-in/", desk.answer, {"action": let_in}, "desk_let_in"),
    path("<int:request_id>/decline/", desk.answer, {"action": decline}, "desk_decline"),
    path("<int:request_id>/crowd/", desk.answer, {"action": decline_crowd}, "desk_decline_crowd"),
]

_organiser: list[URLPattern | URLResolver] = [
    path("", home.home, name="organiser"),
    path("clocks/pause/", home.pause_clocks, {"paused": True}, "organiser_pause"),
    path("clocks/restart/", home.pause_clocks, {"paused": False}, "organiser_restart"),
    path("settings/", home.club_settings, name="organiser_settings"),
    path("log/", home.log, name="organiser_log"),
    path("players/", people.everyone, name="organiser_players"),
    path("players/ticked/", people.act_on_ticked, name="organiser_ticked"),
    path("report/", report.year_report, name="organiser_report"),
    path("night/<int:night_id>/walk-in/", walk_in.walk_in, name="run_night_walk-in"),
    path("players/<int:player_id>/", include(_player)),
    path("merge/<int:kept_id>/<int:removed_id>/", merging.merge, name="organiser_merge"),
    path("desk/", include(_desk)),
    path("matches/", matches.find, name="organiser_matches"),
    path("matches/<int:match_id>/abort/", matches.abort, name="organiser_abort"),
    path("night/", night.run_night, name="run_night"),
    *(
        path(
            f"night/<int:night_id>/{action}/", night.act, {"action": action}, f"run_night_{action}"
        )
        for action in night.ACTIONS
    ),
    path("players/<int:player_id>/phone/", night.mark_phone, name="mark_phone"),
]

urlpatterns = [
    path("organiser/", include(_organiser)),
    path("admin/", site.urls),
]
