from django.urls import path

from club.server import views
from club.server.backups.restore_page import restore, restored
from club.server.backups.views import backup

urlpatterns = [
    path("poster/", views.poster, name="poster"),
    path("join-code/", views.join_code, name="join_code"),
    path("organiser/notices/read/", views.notices_read, name="notices_read"),
    path("organiser/address/", views.address, name="address"),
    path("organiser/network/", views.allow_network, name="allow_network"),
    path("organiser/technical/", views.technical_details, name="technical_details"),
    path("organiser/backup/", backup, name="backup"),
    path("restore/<slug:token>/", restore, name="restore"),
    path("restored/", restored, name="restored"),
    path("healthz", views.healthz),
]
