from django.urls import path

from lobby import actions, pages

urlpatterns = [
    path("", pages.home, name="lobby"),
    path("practice/", actions.practice, name="practice"),
    path("tables/list/", pages.listing, name="table_list"),
    path("tables/mine/", pages.my_chairs, name="my_chairs"),
    path("tables/new/", actions.new_table, name="new_table"),
    path("tables/after/<int:match_id>/", pages.after_match, name="after_match"),
    path("tables/<int:table_id>/", pages.table, name="table"),
    path("tables/<int:table_id>/after/<int:match_id>/", pages.after_match, name="follow_table"),
    path("tables/<int:table_id>/sit/", actions.sit, name="sit"),
    path("tables/<int:table_id>/leave/", actions.leave, name="leave_table"),
    path("tables/<int:table_id>/keep/", actions.keep_chair, name="keep_chair"),
    path("tables/<int:table_id>/computer/", actions.add_bot, name="add_bot"),
    path("tables/<int:table_id>/remove/", actions.clear_chair, name="clear_chair"),
    path("tables/<int:table_id>/start/", actions.start_early, name="start_early"),
]
