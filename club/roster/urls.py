from django.urls import path

from club.roster import totals_views, views

urlpatterns = [
    path("organiser/roster/", views.preview, name="roster"),
    path("organiser/roster/add/", views.confirm, name="roster_confirm"),
    path("organiser/roster/codes/", views.claim_sheet, name="claim_sheet"),
    path("organiser/roster/export/", views.download, name="roster_export"),
    path("organiser/result/night/", totals_views.past_night, name="past_night"),
    path("organiser/result/night/<int:night_id>/", totals_views.past_night, name="past_night"),
    path("organiser/result/season/", totals_views.earlier_season, name="paste_season"),
    path("organiser/result/season/<int:row_id>/", totals_views.earlier_season, name="paste_season"),
    path(
        "organiser/result/season/<int:row_id>/remove/",
        totals_views.remove_earlier_season,
        name="remove_earlier_season",
    ),
]
