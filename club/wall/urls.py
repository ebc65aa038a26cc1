from django.urls import path

from club.wall import views

urlpatterns = [
    path("tv/", views.wall, name="wall"),
    path("tv/heading/", views.heading, name="wall_heading"),
    path("tv/matches/", views.miniatures, name="wall_miniatures"),
    path("tv/results/", views.results, name="wall_results"),
]
