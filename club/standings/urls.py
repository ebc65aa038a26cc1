from django.urls import path

from club.standings.views import boards, method, profile, regions, seasons

urlpatterns = [
    path("leaderboard/", boards.leaderboard_page, name="leaderboard"),
    path("leaderboard/explained/", boards.explanation, name="ratings_explained"),
    path("leaderboard/top/", regions.wall_leaders, name="wall_leaders"),
    path("players/<int:player_id>/", profile.profile, name="profile"),
    path("seasons/", seasons.archive, name="seasons"),
    path("seasons/<int:season_id>/", boards.season_page, name="season"),
    path("organiser/rating/", method.choose, name="choose_rating"),
    path("organiser/seasons/", seasons.manage, name="manage_seasons"),
    path("organiser/seasons/<int:season_id>/", seasons.change, name="change_season"),
    *(
        path(
            f"organiser/seasons/<int:season_id>/{action}/",
            seasons.act,
            {"action": action},
            f"{action}_season",
        )
        for action in ("end", "reopen", "remove")
    ),
    path("organiser/champions/", seasons.earlier_champions, name="earlier_champions"),
    path(
        "organiser/champions/<int:champion_id>/remove/",
        seasons.remove_champion,
        name="remove_champion",
    ),
]
