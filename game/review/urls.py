from django.urls import path

from game.review import my_mistakes, trying, views

urlpatterns = [
    path("matches/<int:match_id>/review/", views.ask_for_review, name="ask_for_review"),
    path("matches/<int:match_id>/review.json", views.review_json, name="review"),
    path("matches/<int:match_id>/try/<int:index>/", trying.try_page, name="try_again"),
    path("matches/<int:match_id>/try/<int:index>/verdict.json", trying.verdict_json),
    path("matches/<int:match_id>/try/<int:index>/answer/", trying.answer),
    path("matches/<int:match_id>/hint/", views.hint, name="hint"),
    path("mistakes/", my_mistakes.list_page, name="my_mistakes"),
    path("mistakes/next/", my_mistakes.next_position, name="next_mistake"),
    path("mistakes/next/<int:after>/", my_mistakes.next_position, name="next_mistake"),
    path("mistakes/review/", my_mistakes.review_latest, name="review_latest"),
]
