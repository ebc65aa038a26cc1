from django.urls import path
from django.views.generic import TemplateView

from game.pages import history, match

urlpatterns = [
    path("matches/<int:match_id>/", match.match_page, name="match"),
    path("matches/<int:match_id>/record.json", match.record_json, name="record"),
    path("history/", history.history_page, name="history"),
    path("matches/<int:match_id>/outcome/", match.outcome, name="outcome"),
    path("rules/", TemplateView.as_view(template_name="game/rules.html"), name="rules"),
]
