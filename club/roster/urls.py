from django.urls import path

from club.roster import views

urlpatterns = [
    path("organiser/roster/", views.roster_page, name="roster"),
    path("organiser/roster/add/", views.confirm, name="roster_confirm"),
    path("organiser/roster/codes/", views.claim_sheet, name="claim_sheet"),
    path("organiser/roster/export/", views.download, name="roster_export"),
]
