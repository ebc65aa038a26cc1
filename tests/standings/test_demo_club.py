"""The demo club, and the standings' pages in a browser on top of it."""

import subprocess
import sys

import pytest
from playwright.sync_api import expect

from club.standings.receivers import RATED_IN_THIS_PROCESS
from harness.server import ROOT, ClubServer, clean_environment
from harness.waiting import wait_until
from tests.support.accessibility import assert_usable_in_both_themes

MATCHES = RATED_IN_THIS_PROCESS + 10


def demo(real, *arguments):
    return subprocess.run(
        [sys.executable, ROOT / "manage.py", "demo", *map(str, arguments)],
        env=clean_environment(PEPAN_DATA=str(real), PEPAN_DATABASE_URL=f"sqlite:///{real}/db"),
        capture_output=True,
        text=True,
    )


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    folder = tmp_path_factory.mktemp("demo")
    made = demo(folder / "real", folder / "data", "--players", 8, "--matches", MATCHES)
    assert made.returncode == 0, made.stderr
    assert str(folder / "data") in made.stdout
    assert not (folder / "real").exists()
    with ClubServer(folder) as running:
        yield running
    assert "Traceback" not in running.output(), running.output()


@pytest.mark.server
def test_the_real_folder_and_one_that_is_not_empty_are_refused(tmp_path):
    (tmp_path / "notes.txt").write_text("mine")
    assert "real club" in demo(tmp_path / "real", tmp_path / "real").stderr
    assert "not empty" in demo(tmp_path / "real", tmp_path).stderr
    assert [file.name for file in tmp_path.iterdir()] == ["notes.txt"]


def test_the_demo_is_labelled_has_no_passwords_and_its_matches_replay(server):
    assert "invented" in server.visitor().get("/leaderboard/").text
    assert (
        server.run("result = any(p.has_usable_password() for p in Player.objects.all())") is False
    )
    agreed = server.run("""
        from game.matches.progress import progress_of
        result = [
            list(progress_of(match).state.places) == [seat.place for seat in match.seats.all()]
            for match in Match.objects.exclude(deal=None).order_by("-pk")[:100]
        ]
    """)
    assert agreed == [True] * 100


def test_the_demo_has_a_year_of_mixed_nights_leagues_and_a_tournament(server):
    facts = server.run("""
        from club.nights.models import Night, NightTable
        from club.site.models import LoggedAction
        result = {
            "matches": Match.objects.filter(status="finished").count(),
            "cards": sorted(set(NightTable.objects.values_list("real_cards", flat=True))),
            "finals": Night.objects.exclude(name="").filter(rounds__is_final=True).count(),
            "corrected": LoggedAction.objects.filter(message="PLACE_CORRECTED").exists(),
            "tonight": Night.tonight(),
            "unclaimed": Player.objects.unclaimed().count(),
        }
    """)
    assert facts == {
        **{"matches": MATCHES, "cards": [False, True], "finals": 1},
        **{"corrected": True, "tonight": None, "unclaimed": 8},
    }
    assert "<del>" in server.visitor().get("/leaderboard/?period=season").text
    assert "Old Pepan" in server.visitor().get("/seasons/").text


def test_a_long_rebuild_that_was_due_at_a_crash_runs_after_the_restart(server):
    ratings = "from club.standings.ratings import *; "
    server.kill()
    server.run(ratings + "Match.objects.filter(pk__lt=4).update(status='void')")
    assert server.run(ratings + "rate_again(1); result = len(differences_from_rebuild())")
    server.start()
    wait_until(lambda: server.run(ratings + "result = not rebuild_pending()"))
    assert server.run(ratings + "result = differences_from_rebuild()") == []


def test_the_leaderboard_and_the_history_follow_a_result(server, devices):
    admin = server.member("Olga", is_staff=True, is_superuser=True)
    anna, bert = server.member("Anna"), server.member("Bert")
    board, history = devices.open(server), devices.open(server)
    board.goto("/leaderboard/?sort=-matches")
    history.goto("/history/")
    match_id = server.start_match([anna, bert])
    with anna.open_match(match_id), bert.open_match(match_id) as socket:
        socket.move("resign")
    expect(board.get_by_role("row").filter(has_text="Anna")).to_contain_text("1505")
    expect(history.locator(".history > li").first).to_contain_text("Anna")
    admin.post(f"/organiser/matches/{match_id}/void/")
    expect(board.get_by_role("row").filter(has_text="Anna")).to_have_count(0)


def test_the_pages_fit_a_phone_and_are_accessible(server, devices):
    server.run("player = Player.objects.get(pk=1); player.username = 'W' * 30; player.save()")
    page = devices.open(server)
    for path in (
        *("/leaderboard/", "/leaderboard/?period=season", "/leaderboard/explained/"),
        *("/seasons/", "/players/1/", "/history/?player=1"),
    ):
        page.goto(path)
        assert_usable_in_both_themes(page)
