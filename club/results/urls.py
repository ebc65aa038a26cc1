from django.urls import path

from club.results.matches import CountAgain, Void
from club.results.night_forms import AdjustmentForm, DescriptionForm, WrongPersonForm
from club.results.seasons import EndSeason, RemoveSeason, ReopenSeason
from club.results.views import deals, matches, night, seasons, slips, tables

urlpatterns = [
    path("nights/<int:night_id>/", night.night_page, name="night"),
    path("nights/table/", tables.my_table, name="my_night_table"),
    path("nights/tables/<int:table_id>/", tables.table_page, name="night_table"),
    path("nights/tables/<int:table_id>/result/", deals.enter, name="night_enter"),
    path("nights/tables/<int:table_id>/undo/", deals.undo, name="night_undo"),
    path("nights/tables/<int:table_id>/deals/<int:number>/", deals.deal_page, name="night_deal"),
    path("organiser/night/replace/<int:match_id>/", deals.replace, name="night_replace"),
    path("organiser/night/decide/<int:disagreement_id>/", deals.decide, name="night_decide"),
    *(
        path(
            f"organiser/night/<int:night_id>/{action}/",
            night.mend,
            {"form_class": form},
            f"run_night_{action}",
        )
        for action, form in (
            ("rename", DescriptionForm),
            ("wrong-person", WrongPersonForm),
            ("adjust", AdjustmentForm),
        )
    ),
    path(
        "organiser/night/<int:night_id>/take-back/", night.take_back_ruling, name="take_back_ruling"
    ),
    path("nights/tables/<int:table_id>/slip/", slips.slip_page, name="night_slip"),
    path("organiser/result/", matches.enter, name="organiser_result"),
    path("organiser/matches/<int:match_id>/correct/", matches.correct, name="organiser_correct"),
    *(
        path(
            f"organiser/matches/<int:match_id>/{action}/",
            matches.change_status,
            {"change": change},
            f"organiser_{action}",
        )
        for action, change in (("void", Void), ("undo-void", CountAgain))
    ),
    path("organiser/seasons/", seasons.manage, name="manage_seasons"),
    path("organiser/seasons/<int:season_id>/", seasons.change, name="change_season"),
    *(
        path(
            f"organiser/seasons/<int:season_id>/{action}/",
            seasons.act,
            {"change": change},
            f"{action}_season",
        )
        for action, change in (
            ("end", EndSeason),
            ("reopen", ReopenSeason),
            ("remove", RemoveSeason),
        )
    ),
]
