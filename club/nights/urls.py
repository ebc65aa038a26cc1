from django.urls import path

from club.nights import views

urlpatterns = [
    path("nights/check-in/", views.check_in, name="night_check_in"),
    path("nights/check-out/", views.check_out, name="night_check_out"),
    path("nights/<int:night_id>/sheet/<int:number>/", views.round_sheet, name="night_sheet"),
    *(
        path(f"nights/panels/{name}/", views.panel, {"name": name}, name=f"night_{name}_panel")
        for name in ("lobby", "organiser")
    ),
]
