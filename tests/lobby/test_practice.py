import re

from game.matches.lifecycle import abort_match, current_match, resign_player
from game.models import Match, Seat
from game.runtime.presence import presence
from tests.lobby.club import full_table, match_at
from tests.support.markup import one_line


def test_one_tap_starts_an_unrated_match_with_no_clock(anna):
    address = anna.post("/practice/")
    match = current_match(anna.pk)
    assert address == match.get_absolute_url()
    assert (match.kind, match.clock_seconds, match.size) == ("practice", 0, 2)


def test_the_same_request_leads_to_the_same_match_until_that_is_opened(anna):
    first = anna.post("/practice/")
    assert anna.post("/practice/") == first
    Seat.objects.update(opened=True)
    assert len({first, anna.post("/practice/"), anna.post("/practice/", level="strong")}) == 3


def test_playing_again_keeps_the_level_and_size(anna):
    anna.post("/practice/", level="strong", seats=4)
    match = current_match(anna.pk)
    assert sorted(seat.bot for seat in match.seats.all()) == ["", "strong", "strong", "strong"]
    resign_player(anna.pk)
    offer = anna.read(f"/tables/after/{match.pk}/")
    assert 'name="level" value="strong"' in offer
    assert 'name="seats" value="4"' in offer


def test_the_form_remembers_the_last_level_and_size(anna, boris):
    anna.post("/practice/", level="strong", seats=3)
    for person, chosen in ((anna, ["strong", "3"]), (boris, ["easy", "2"])):
        assert re.findall(r'value="(\w+)"[^>]*checked', person.read("/practice/")) == chosen


def test_play_now_offers_to_go_back_to_an_unfinished_match(anna):
    first = anna.post("/practice/play/")
    Seat.objects.update(opened=True)
    question = anna.read(anna.post("/practice/play/", level="strong"))
    assert current_match(anna.pk).get_absolute_url() == first
    assert f'wide" href="{first}"' in one_line(question)
    assert re.search(r'value="strong"[^>]*checked', question)
    assert 'formaction="/practice/"' in question
    assert anna.post("/practice/", level="strong") not in (first, "/")


def test_every_other_way_into_practice_asks_first(anna):
    old = anna.post("/practice/")
    resign_player(anna.pk)
    for path in ("/practice/", "/learn/", old, anna.open_table(2).get_absolute_url()):
        assert re.findall(r'action="(/practice/.*?)"', anna.read(path)) == ["/practice/play/"], path


def test_every_tap_that_may_end_practice_at_once_asks_first(anna, boris, monkeypatch):
    monkeypatch.setattr(presence, "online", frozenset([boris.pk]))
    paths = ("/", "/tables/new/", f"/players/{boris.pk}/", boris.open_table(3).get_absolute_url())

    def questions():
        return [anna.read(path).count('data-confirm="Your practice match ends') for path in paths]

    assert questions() == [0, 0, 0, 0]
    anna.post("/practice/")
    assert questions() == [2, 0, 0, 1]


def test_the_history_leaves_out_abandoned_practice(anna, boris):
    listed = []
    for reason in Match.AbortReason:
        anna.post("/practice/")
        abort_match((match := current_match(anna.pk)).pk, reason)
        listed += [match.pk] if reason == Match.AbortReason.ADMIN else []
    anna.post("/practice/")
    listed.append(current_match(anna.pk).pk)
    resign_player(anna.pk)
    listed.append(match_at(full_table(anna, boris)).pk)
    abort_match(listed[-1], Match.AbortReason.ABANDONED)
    for path in ("/history/", f"/history/?player={anna.pk}"):
        assert sorted(map(int, re.findall(r'id="ended-(\d+)"', boris.read(path)))) == listed


def test_an_unknown_level_is_refused(anna):
    anna.post("/practice/", level="psychic")
    assert "easy, normal or strong" in anna.told
    assert not Match.objects.exists()


def test_the_player_does_not_always_start(anna):
    for _ in range(30):
        anna.post("/practice/")
        resign_player(anna.pk)
    assert set(Seat.objects.filter(player_id=anna.pk).values_list("number", flat=True)) == {0, 1}


def test_practice_gives_way_only_when_a_match_starts(anna, boris, cyril, online):
    anna.post("/practice/")
    practice = current_match(anna.pk)
    anna.open_table(2)
    boris.at(anna.challenge(boris), "leave")
    anna.at(table := boris.open_table(3), "sit")
    assert current_match(anna.pk) == practice
    cyril.at(table, "sit")
    practice.refresh_from_db()
    assert practice.abort_reason == Match.AbortReason.GAVE_WAY


def test_a_refused_chair_leaves_the_practice_match_alone(anna, boris, cyril):
    anna.post("/practice/")
    table = boris.open_table(2)
    boris.at(table, "keep", name="Cyril")
    anna.at(table, "sit")
    assert current_match(anna.pk).kind == "practice"


def test_a_waiting_player_may_practise_until_the_table_fills(anna, boris):
    table = anna.open_table(2)
    anna.post("/practice/")
    boris.at(table, "sit")
    assert current_match(anna.pk) == match_at(table)


def test_a_match_with_people_does_not_give_way(anna, boris):
    match_at(full_table(anna, boris)).seats.update(opened=True)
    anna.post("/practice/")
    assert "still in a match" in anna.told
