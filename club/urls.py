from django.urls import include, path

urlpatterns = [
    path("", include("lobby.urls")),
    path("", include("game.urls")),
    path("", include("game.review.urls")),
    path("", include("club.site.urls")),
    path("", include("club.members.urls")),
    path("", include("club.standings.urls")),
    path("", include("club.nights.urls")),
    path("", include("club.results.urls")),
    path("", include("club.wall.urls")),
    path("", include("club.sharing.urls")),
    path("", include("club.roster.urls")),
    path("", include("club.organiser.urls")),
    path("", include("club.account.urls")),
    path("", include("club.server.urls")),
]

handler500 = "club.server.web.failures.server_error"
