from django.urls import path

from club.nights import steward, views

urlpatterns = [
    path("nights/", views.night_list, name="nights"),
    path("nights/<int:night_id>/", views.night_page, name="night"),
    path("nights/check-in/", views.check_in, name="night_check_in"),
    path("nights/check-out/", views.check_out, name="night_check_out"),
    path("nights/tables/<int:table_id>/", views.table_page, name="night_table"),
    path("nights/table/", views.my_table, name="my_night_table"),
    *(
        path(f"nights/panels/{name}/", views.panel, {"name": name}, name=f"night_{name}_panel")
        for name in ("lobby", "wall", "organiser")
    ),
    path("organiser/night/", steward.run_night, name="run_night"),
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
