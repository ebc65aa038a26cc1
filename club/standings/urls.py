from django.urls import path

from club.standings.views import archive, boards, profile, regions

urlpatterns = [
    path("leaderboard/", boards.leaderboard_page, name="leaderboard"),
    path("leaderboard/explained/", boards.explanation, name="ratings_explained"),
    path("leaderboard/top/", regions.wall_leaders, name="wall_leaders"),
    path("players/<int:player_id>/", profile.profile, name="profile"),
    path("nights/", archive.nights, name="nights"),
    path("seasons/", archive.seasons, name="seasons"),
    path("seasons/<int:season_id>/", boards.season_page, name="season"),
    path("earlier-seasons/<int:row_id>/", archive.earlier_season, name="earlier_season"),
]
