from django.shortcuts import redirect
from django.templatetags.static import static
from django.urls import path
from django.views.i18n import set_language

from club.site import views

urlpatterns = [
    path("catalogue/<slug:digest>/<slug:language>.js", views.catalogue, name="catalogue"),
    path("language/", set_language, name="set_language"),
    path("theme/", views.set_theme, name="set_theme"),
    path("favicon.ico", lambda request: redirect(static("site/favicon.svg"))),
]
