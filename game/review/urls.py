from django.urls import path

from game.review import trying, views

urlpatterns = [
    path("matches/<int:match_id>/review/", views.ask_for_review, name="ask_for_review"),
    path("matches/<int:match_id>/review.json", views.review_json, name="review"),
    path("matches/<int:match_id>/try/<int:index>/", trying.try_page, name="try_again"),
    path("matches/<int:match_id>/try/<int:index>/verdict.json", trying.verdict_json),
    path("matches/<int:match_id>/hint/", views.hint, name="hint"),
]
