from django.urls import path

from club.wall import views

urlpatterns = [
    path("tv/", views.wall, name="wall"),
    path("tv/stage/", views.stage, name="wall_stage"),
    path("tv/results/", views.results, name="wall_results"),
    path("organiser/wall/", views.steer, name="steer_wall"),
]
