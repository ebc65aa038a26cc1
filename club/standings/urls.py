from django.urls import path

from club.standings.views import boards, profile, regions, seasons

urlpatterns = [
    path("leaderboard/", boards.leaderboard_page, name="leaderboard"),
    path("leaderboard/explained/", boards.explanation, name="ratings_explained"),
    path("leaderboard/top/", regions.wall_leaders, name="wall_leaders"),
    path("players/<int:player_id>/", profile.profile, name="profile"),
    path("seasons/", seasons.archive, name="seasons"),
    path("seasons/<int:season_id>/", boards.season_page, name="season"),
    path("organiser/seasons/", seasons.manage, name="manage_seasons"),
    path("organiser/seasons/<int:season_id>/end/", seasons.end, name="end_season"),
    path("organiser/seasons/<int:season_id>/reopen/", seasons.reopen, name="reopen_season"),
]
