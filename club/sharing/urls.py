from django.urls import path

from club.sharing import views

urlpatterns = [
    path(f"{kind}s/<int:pk>/{address}", view, {"kind": kind}, name=f"{kind}_{view.__name__}")
    for kind in ("night", "season", "earlier-season")
    for address, view in (
        ("share/", views.share),
        ("share/page/", views.saved_page),
        ("standings.csv", views.csv_file),
        ("diplomas/", views.diplomas),
    )
]
