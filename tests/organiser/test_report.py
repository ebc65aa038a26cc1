"""The year's report."""

from datetime import UTC, date, datetime

from club.members.models import Player
from club.organiser.report import Report
from club.standings.models import EarlierPlace
from tests.members.people import device, member
from tests.standings.nights import play_night
from tests.standings.results import end_season, players, start_season


def test_a_year_in_figures(club_process):
    anna, bert, cleo, dora, gita = players("Anna", "Bert", "Cleo", "Dora", "Gita")
    Player.objects.filter(pk=gita.pk).update(membership="guest")

    def night_on(year, month, *order, **settings):
        club_process.set_clock(datetime(year, month, 10, 18, tzinfo=UTC))
        play_night(order, **settings)

    night_on(2024, 11, anna, bert, cleo)
    club_process.set_clock(datetime(2025, 1, 2, tzinfo=UTC))
    season = start_season("League", 5)
    night_on(2025, 2, anna, bert)
    night_on(2025, 6, gita, dora, anna, bert, name="Cup")
    night_on(2025, 12, anna, dora)
    end_season(season)
    night_on(2026, 1, bert, cleo)

    report = Report(date(2025, 1, 1), date(2025, 12, 31))
    assert [(bar.players, bar.height) for bar in report.bars] == [(2, 50), (4, 100), (2, 50)]
    assert (report.people, report.guests) == (4, 1)
    assert (report.newcomers.shown, report.stopped.shown) == (["Dora"], ["Bert", "Cleo"])
    assert report.champions == [(season, None)]
    assert [(won.night.name, won.player) for won, _ in report.tournaments] == [("Cup", gita)]
    assert [(row.name, row.points) for row in report.table[0]] == [
        ("Anna", 28),
        ("Dora", 8),
        ("Bert", 0),
    ]
    page = device(member("Stefan", is_staff=True)).get("/organiser/report/")
    assert page.context["report"] == report and "Cup" in page.text


def test_a_club_that_is_older_than_its_records_is_not_all_newcomers(laptop, march):
    anna, bert, cleo, dora = players("Anna", "Bert", "Cleo", "Dora")
    EarlierPlace.objects.create(year=2024, player=cleo)
    for day, order in ((1, [anna, bert]), (8, [cleo, dora])):
        march(day)
        play_night(order)
    assert Report(date(2025, 1, 1), date(2025, 12, 31)).newcomers.shown == ["Dora"]
    laptop.force_login(Player.objects.named("Olga"))
    assert "Cleo" in laptop.get("/organiser/report/?first=2024-01-01&last=2024-12-31").text


def test_any_range_of_days_gives_a_page(laptop):
    for first, last, said in (
        ("2025-01-01", "2025-01-01", "Nights held"),
        ("2025-02-01", "2025-01-01", "cannot be before"),
        ("0001-01-01", "9999-12-31", "Check the years"),
    ):
        assert said in laptop.get("/organiser/report/", {"first": first, "last": last}).text
