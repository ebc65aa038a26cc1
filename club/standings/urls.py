from django.urls import path

from club.standings.views import regions

urlpatterns = [
    path("leaderboard/top/", regions.wall_leaders, name="wall_leaders"),
    path("matches/<int:match_id>/ratings/", regions.rating_changes, name="rating_changes"),
]
