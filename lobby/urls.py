from django.urls import path, register_converter
from django.urls.converters import IntConverter

from lobby import actions, pages, table_page


class RowId(IntConverter):
    regex = "[0-9]{1,18}"  # A longer number would overflow the database's integers.


register_converter(RowId, "row")

urlpatterns = [
    path("", pages.home, name="lobby"),
    path("practice/", actions.practice, name="practice"),
    path("practice/play/", actions.play_computer, name="play_computer"),
    path("matches/<row:match_id>/", table_page.match_page, name="match"),
    path("matches/<row:match_id>/table/", table_page.regions, name="table_regions"),
    path("tables/list/", pages.listing, name="table_list"),
    path("tables/mine/", pages.my_chair, name="my_chair"),
    path("tables/invitation/", pages.invitation, name="invitation"),
    path("tables/player/<row:player_id>/", pages.beside_profile, name="beside_profile"),
    path("tables/find/", actions.play_people, name="play_people"),
    path("tables/challenge/", actions.challenge, name="challenge"),
    path("tables/notices/", actions.dismiss_notices, name="dismiss_notices"),
    path("tables/new/", actions.new_table, name="new_table"),
    path("tables/spare/<slug:key>/", table_page.spare_table, name="spare_table"),
    path("tables/after/<row:match_id>/", table_page.after_match, name="after_match"),
    path("tables/<row:table_id>/", pages.table, name="table"),
    path("tables/<row:table_id>/sit/", actions.sit, name="sit"),
    path("tables/<row:table_id>/leave/", actions.leave, name="leave_table"),
    path("tables/<row:table_id>/keep/", actions.keep_chair, name="keep_chair"),
    path("tables/<row:table_id>/computer/", actions.add_bot, name="add_bot"),
    path("tables/<row:table_id>/remove/", actions.clear_chair, name="clear_chair"),
    path("tables/<row:table_id>/start/", actions.start_early, name="start_early"),
]
