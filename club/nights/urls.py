from django.urls import path

from club.nights import entering, steward, views

urlpatterns = [
    path("nights/", views.night_list, name="nights"),
    path("nights/<int:night_id>/", views.night_page, name="night"),
    path("nights/check-in/", views.check_in, name="night_check_in"),
    path("nights/check-out/", views.check_out, name="night_check_out"),
    path("nights/tables/<int:table_id>/", views.table_page, name="night_table"),
    path("nights/tables/<int:table_id>/result/", entering.enter, name="night_enter"),
    path("nights/tables/<int:table_id>/undo/", entering.undo, name="night_undo"),
    path("nights/tables/<int:table_id>/deals/<int:number>/", entering.deal_page, name="night_deal"),
    path("nights/<int:night_id>/sheet/<int:number>/", views.round_sheet, name="night_sheet"),
    path("nights/table/", views.my_table, name="my_night_table"),
    *(
        path(f"nights/panels/{name}/", views.panel, {"name": name}, name=f"night_{name}_panel")
        for name in ("lobby", "organiser")
    ),
    path("organiser/night/", steward.run_night, name="run_night"),
    path("organiser/night/replace/<int:match_id>/", entering.replace, name="night_replace"),
    path("organiser/night/decide/<int:disagreement_id>/", entering.decide, name="night_decide"),
    path("organiser/players/<int:player_id>/phone/", steward.mark_phone, name="mark_phone"),
    *(
        path(
            f"organiser/night/<int:night_id>/{action}/",
            steward.act,
            {"action": action},
            name=f"run_night_{action}",
        )
        for action in steward.ACTIONS
    ),
]
