"""Past nights and earlier seasons, pasted from a spreadsheet."""

from datetime import date

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from club.account.own_data import own_data
from club.members.models import Player
from club.nights.models import Night
from club.organiser import player_actions
from club.results.membership import SetMembership
from club.results.merging import Merge
from club.results.seasons import StartSeason
from club.roster.pasted import Answer
from club.roster.reading.cells import Unreadable
from club.roster.totals import Totals
from club.standings.models import EarlierPlace, Season
from club.standings.seasons import standings_of
from game.models import Match
from tests.members.people import text
from tests.standings.results import agreeing, end_season, players, post_agreeing, secretary
from tests.support.forms import shown_fields
from tests.support.markup import one_line

NIGHT, SEASON = "/organiser/result/night/", "/organiser/result/season/"
THREE = "Anna Malá\t20\nBert Groß\t12\nCleo Dvořák\t4"


@pytest.fixture
def league(march, admin):
    march(20)
    agreeing(StartSeason("League", first_day=date(2025, 3, 1), best_nights=2))
    return Season.running()


def paste(client, path, answers=(), **fields):
    """Preview, answer, and save. Gives the page that follows."""
    preview = client.post(path, shown_fields(client.get(path).text) | fields).text
    return post_agreeing(client, path, shown_fields(preview) | dict(answers) | {"save": 1})


def table(season):
    return [(row.name, row.points) for row in standings_of(season).rows]


def read(pasted, **answers):
    rows = Totals(pasted, answers, [Answer.MEMBER]).rows
    return [(person.name, place, points) for person, place, points, _ in rows]


@pytest.mark.parametrize(
    "pasted",
    [
        "Anna Malá\t20,5\nBert Groß\t12\nCleo Dvořák\t12\nDan Roth\t3",
        "Dan Roth;3\nAnna Malá;20,5\nBert Groß;12\nCleo Dvořák;12\n\n",
        "Anna Malá 20.5\nBert Groß 12\nCleo Dvořák 12\nDan Roth 3",
        "1. Anna Malá 20,5 b.\n2. Bert Groß 12 b.\n2. Cleo Dvořák 12 b.\n4. Dan Roth 3 b.",
        "Pořadí\tJméno\t1. kolo\t2. kolo\tCelkem\n1.\tAnna Malá\t12\t8,5\t20,5\n"
        "2.–3.\tBert Groß\t6\t6\t12\n\tCleo Dvořák\t4\t8\t12\n4.\tDan Roth\t2\t1\t3",
        "Punkte,Vorname,Nachname,Jahrgang\n20.5,Anna,Malá,1950\n12,Bert,Groß,1961\n"
        "12,Cleo,Dvořák,1944\n3,Dan,Roth,1980",
    ],
)
def test_a_table_is_read_as_people_write_it(db, pasted):
    assert read(pasted) == [
        *(("Anna Malá", 1, 20.5), ("Bert Groß", 2, 12), ("Cleo Dvořák", 2, 12), ("Dan Roth", 4, 3))
    ]


def test_places_alone_score_from_twelve_down_and_a_guess_can_be_overruled(db):
    rows = Totals("2\tBert\n1\tAnna\n2\tCleo\n4\tDan", {}, [Answer.MEMBER]).rows
    assert [(person.name, score) for person, *_, score in rows] == [
        *(("Anna", 12), ("Bert", 6), ("Cleo", 6), ("Dan", 0))
    ]
    assert [name for name, *_ in read("Bert\t1\nAnna\t2")] == ["Bert", "Anna"]
    assert read("Bert\t1\nAnna\t2", places="none", points="1") == [("Anna", 1, 2), ("Bert", 2, 1)]


@pytest.mark.parametrize(
    ("pasted", "said"),
    [
        ("Anna\t20\nBert\t12\nCleo\t#REF!", "Line 3 has no points"),
        ("Name\tPoints\nAnna\t2.0e1\nCleo\t1.2e1", "Line 2 has no points"),
        ("Anna\t1.200\nBert\t900", "mark for thousands"),
        ("Place\tName\tPoints\n2\tAnna\t5\n\tBert\t3\n1\tCleo\t9", "Line 3 has no place"),
    ],
)
def test_a_figure_that_cannot_be_read_is_named(db, pasted, said):
    players("Cleo")
    with pytest.raises(Unreadable, match=said):
        read(pasted)


def test_a_first_row_that_looks_like_a_heading_is_not_passed_over(db):
    players("Cleo")
    pasted = "Cleo\tDNF\nAnna\t20\nBert\t12"
    assert read(pasted) == []
    with pytest.raises(Unreadable, match="Line 1 has no points"):
        read(pasted, points="1")


@pytest.mark.parametrize(
    ("pasted", "question", "answers"),
    [
        ("1\tAnna\t12\n2\tBert\t20\n3\tCleo\t4", "places", {"places": "none"}),
        ("Place\tName\tPoints\n1\tAnna\t20\n2\tBert\t22\n3\tCleo\t4", "places", {"places": "none"}),
        ("Anna\t12\t7\nBert\t20\t5\nCleo\t4\t9", "points", {"points": "1"}),
        ("Jméno\tVýsledek\nAnna\t2.\nBert\t1.\nCleo\t3.", "points", {"places": "1"}),
        ("Anna\t2\nBert\t1\nCleo\t4", "points", {"places": "1"}),
        ("12 Anna\n20 Bert\n4 Cleo", "points", {"points": "-1"}),
        ("Name\tBorn\nBert\t1950\nAnna\t1961\nCleo\t1970", "points", {"points": "none"}),
        ("Name\tPlatzierung\nAnna\t2\nBert\t1\nCleo\t3", "", {}),
        ("Name\tPoints\tPoints per game\nAnna\t12\t6\nBert\t20\t4\nCleo\t4\t5", "", {}),
        ("Jméno\tBody\tHer celkem\nAnna\t12\t7\nBert\t20\t5\nCleo\t4\t9\nPrůměr\t12\t7", "", {}),
    ],
)
def test_a_column_that_could_crown_the_wrong_person_is_asked_about(db, pasted, question, answers):
    unanswered = Totals(pasted, {}, [Answer.MEMBER])
    assert unanswered.question == question and bool(unanswered.rows) != bool(question)
    assert [name for name, *_ in read(pasted, **answers)] == ["Bert", "Anna", "Cleo"]


@pytest.mark.parametrize(
    ("pasted", "places"),
    [
        ("Name\tPoints\nAnna\t12\nDora\t\nBert\t4\nCleo\t4\nEmil\t-", [1, 2, 2]),
        ("Name\tPlace\nAnna\t1\nBert\t2\nCleo\t3\nDora\t\nEmil\t", [1, 2, 3]),
        ("Name\tPlace\nAnna\t1\nBert\t\nCleo\t3\nDora\t\nEmil\t", [1, 1, 3]),
        ("Name\tPlace\nAnna\t1\nBert\t2-3\nCleo\t\nDora\t\nEmil\t", [1, 2, 2]),
    ],
)
def test_members_with_nothing_beside_their_names_did_not_come(db, pasted, places):
    players("Dora")
    totals = Totals(pasted, {}, [Answer.MEMBER])
    assert [each.name for each in totals.absent] == ["Dora", "Emil"] and totals.places == places


def test_points_of_which_the_fewest_win_are_scored_by_place(db):
    answers = {"places": "0", "points": "2"}
    rows = Totals("1\tAnna\t2\n2\tBert\t5\n3\tCleo\t9", answers, [Answer.MEMBER]).rows
    assert [score for *_, score in rows] == [12, 6, 0]


def test_a_guess_is_made_afresh_for_other_rows(admin, league):
    shown = shown_fields(admin.post(NIGHT, {"day": "2025-03-05", "text": THREE}).text)
    longer = {"text": "1\tAnna Malá\t30\n2\tBert Groß\t18\n3\tCleo Dvořák\t6", "save": 1}
    again = admin.post(NIGHT, shown | longer)
    assert [score for *_, score in again.context["rows"]] == [10, 6, 2]
    assert "Nothing is saved yet" in again.text


def test_a_night_that_is_pasted_twice_is_questioned(admin, league):
    paste(admin, NIGHT, day="2025-03-05", text=THREE)
    shown = shown_fields(admin.post(NIGHT, {"day": "2025-03-05", "text": THREE}).text)
    assert "Both would count" in admin.post(NIGHT, shown | {"save": 1}).text
    assert Night.objects.count() == 1


def test_a_season_of_rated_matches_is_not_said_to_count_a_pasted_night(admin, march):
    march(20)
    agreeing(StartSeason("Ladder", first_day=date(2025, 3, 1)))
    assert "adds nothing" in admin.post(NIGHT, {"day": "2025-03-05", "text": THREE}).text
    assert "counts for “Ladder”" not in paste(admin, NIGHT, day="2025-03-05", text=THREE)


def test_a_night_with_an_erased_winner_can_be_corrected(admin, league):
    paste(admin, NIGHT, day="2025-03-05", text=THREE)
    player_actions.remove(secretary(), Player.objects.named("Anna Malá"))
    before = table(league)
    paste(admin, f"{NIGHT}{Night.objects.get().pk}/", name="Cup")
    assert Night.objects.get().name == "Cup" and table(league) == before


def test_the_preview_knows_who_was_a_guest_in_an_ended_season(admin, league, march):
    [bert] = players("Bert Groß")
    agreeing(SetMembership([bert.pk], Player.Membership.GUEST))
    paste(admin, NIGHT, day="2025-03-04", text="Dan Roth\t0\nCleo Dvořák\t0")
    end_season(league)
    march(21)
    anna = Player.objects.create_user("Anna Malá", membership=Player.Membership.GUEST)
    agreeing(SetMembership([anna.pk, bert.pk], Player.Membership.MEMBER))
    assert admin.post(NIGHT, {"day": "2025-03-05", "text": THREE}).context["guests"] == {bert.pk}
    paste(admin, NIGHT, day="2025-03-05", text=THREE)
    assert table(league) == [("Anna Malá", 10), ("Cleo Dvořák", 2), ("Dan Roth", 0)]


def test_a_pasted_night_counts_in_the_season_of_its_date_and_is_not_rated(admin, league):
    players("Anna Malá")
    preview = admin.post(NIGHT, {"day": "2025-03-05", "text": THREE})
    assert one_line(text(preview)).count("selected>New member") == 2
    assert [score for *_, score in preview.context["rows"]] == [10, 6, 2]
    assert not Night.objects.exists() and not Player.objects.named("Bert Groß")
    assert "League" in paste(admin, NIGHT, {"who:Bert Groß": "guest"}, day="2025-03-05", text=THREE)
    paste(admin, NIGHT, day="2025-02-05", text=THREE)
    assert table(league) == [("Anna Malá", 10), ("Cleo Dvořák", 2)]
    assert not Match.objects.exists() and Night.tonight() is None


def test_nothing_is_saved_that_the_preview_has_not_shown(admin, league):
    shown = shown_fields(admin.post(NIGHT, {"day": "2025-03-05", "text": THREE}).text) | {"save": 1}
    for change in ({"text": THREE.replace("20", "2")}, {"day": "2025-02-05"}, {"rounds": 3}):
        assert "Check before saving" in admin.post(NIGHT, shown | change).text
    assert not Night.objects.exists()


def test_a_name_that_is_nearly_a_members_waits_for_an_answer(admin, league):
    [anna] = players("Anna Mala")
    assert "Who is this?" in paste(admin, NIGHT, day="2025-03-05", text=THREE)
    twice = paste(
        admin, NIGHT, {"who:Anna Malá": anna.pk}, day="2025-03-05", text=f"{THREE}\nAnna Mala\t1"
    )
    assert "Anna Mala is in the list twice" in twice
    assert Player.objects.count() == 2 and not Night.objects.exists()
    paste(admin, NIGHT, {"who:Anna Malá": anna.pk}, day="2025-03-05", text=THREE)
    assert table(league)[0] == ("Anna Mala", 10)


def test_a_pasted_night_is_corrected_and_removed_only_with_agreement(admin, league):
    paste(admin, NIGHT, day="2025-03-05", text=THREE)
    end_season(league)
    path = f"{NIGHT}{Night.objects.get().pk}/"
    paste(admin, path)
    assert table(league) == [("Anna Malá", 10), ("Bert Groß", 6), ("Cleo Dvořák", 2)]
    swapped = shown_fields(admin.get(path).text) | {"text": THREE.replace("12", "22")}
    asked = admin.post(path, shown_fields(admin.post(path, swapped).text) | {"save": 1})
    assert 'name="agreed"' in asked.text and league.champions.get().username == "Anna Malá"
    paste(admin, path, text=swapped["text"])
    assert league.champions.get().username == "Bert Groß"
    post_agreeing(admin, f"/organiser/night/{Night.objects.get().pk}/discard/")
    assert not Night.objects.exists() and not league.champions.exists()


def test_a_file_gives_what_its_rows_would(admin, league):
    content = THREE.replace("\t", ";").replace("\n", "\r\n").encode("utf-16")
    paste(admin, NIGHT, day="2025-03-05", file=SimpleUploadedFile("night.csv", content))
    assert table(league) == [("Anna Malá", 10), ("Bert Groß", 6), ("Cleo Dvořák", 2)]


def test_an_earlier_season_has_members_and_mere_names(admin):
    [anna] = players("Anna Nováková")
    pasted = "Old <b>Josef\t80\nanna nováková\t75,5"
    page = paste(admin, SEASON, {"who:Old <b>Josef": "name_only"}, year=1998, text=pasted)
    assert "Old &lt;b&gt;Josef" in page and "75.5" in page
    assert "in the archive already" in paste(admin, SEASON, year=1998, text="Karel")
    assert "not come yet" in admin.post(SEASON, {"year": 2999, "text": "Karel"}).text
    assert [each.player for each in EarlierPlace.objects.all()] == [None, anna]
    assert "Josef" in (roll := admin.get("/seasons/").text) and "Nováková" not in roll
    assert "1998" in admin.get(f"/players/{anna.pk}/").text
    player_actions.remove(secretary(), anna)
    assert "Nováková" not in admin.get(EarlierPlace.objects.first().get_absolute_url()).text
    removal = f"{SEASON}{EarlierPlace.objects.first().pk}/remove/"
    assert "would no longer be champion" in admin.post(removal).text
    post_agreeing(admin, removal)
    assert not EarlierPlace.objects.exists() and "Josef" not in admin.get("/organiser/log/").text


def test_a_title_entered_before_its_holder_joined_is_shown_merged_and_erased(admin):
    for year, name in ((1997, "Josef Cerny"), (1998, "Pepa")):
        paste(admin, SEASON, year=year, text=name)
    josef, twin = players("Josef Černý", "Pepa")
    assert "1997" in text(admin.get(f"/players/{josef.pk}/"))
    agreeing(Merge(josef, twin))
    assert [title["year"] for title in own_data(josef)["earlier_titles"]] == [1998, 1997]
    player_actions.remove(secretary(), josef)
    assert list(EarlierPlace.objects.values_list("player", "name")) == [(josef.pk, "")] * 2


def test_a_title_entered_before_its_holder_joined_follows_a_new_name(admin):
    paste(admin, SEASON, year=1997, text="Josef Cerny")
    [josef] = players("Josef Černý")
    player_actions.rename(secretary(), josef, "Pepa")
    assert "1997" in text(admin.get(f"/players/{josef.pk}/"))
    player_actions.remove(secretary(), josef)
    assert "Josef" not in admin.get("/seasons/").text
