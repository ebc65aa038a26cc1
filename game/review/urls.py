from django.urls import path

from game.review import views

urlpatterns = [
    path("matches/<int:match_id>/review/", views.ask_for_review, name="ask_for_review"),
    path("matches/<int:match_id>/review.json", views.review_json, name="review"),
    path("matches/<int:match_id>/hint/", views.hint, name="hint"),
]
