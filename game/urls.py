from django.urls import path

from game.pages import history, learn, match, names, replay, rules

urlpatterns = [
    path("matches/<int:match_id>/record.json", match.record_json, name="record"),
    path("matches/<int:match_id>/outcome/", match.outcome, name="outcome"),
    path("matches/<int:match_id>/replay.json", replay.replay_json, name="replay"),
    path("learn/", learn.learn_page, name="learn"),
    path("learn/lesson.json", learn.lesson_json, name="lesson"),
    path("history/", history.history_page, name="history"),
    path("names.json", names.suggestions, name="name_suggestions"),
    path("rules/", rules.rules_page, name="rules"),
]
