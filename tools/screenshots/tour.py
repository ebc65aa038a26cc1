"""Every page, and the main states of a table, with the longest names."""

import random
import re
import sys
from collections.abc import Sequence

from harness.client import Member, baseline_choice, play_on
from harness.table_page import TablePage
from harness.waiting import wait_until
from tools.screenshots.camera import Camera
from tools.screenshots.club import DemoClub, play_until
from tools.screenshots.readme import is_lively
from tools.screenshots.tournament import tournament
from tools.screenshots.wall import wall_scenes

LONGEST_NAMES = (
    "Maximiliane Wolkenstein-Eichel",
    "Bohuslava Žaludová-Kulhánkovic",
    "Wolfgang Schellenobermannsdorf",
    "Přemysl Svršek ze Zelené Lhoty",
)
VISITORS_PAGES = "/ /join/ /login/ /code/ /rules/ /rules/?game=dudak /poster/ /nowhere/"
MEMBERS_PAGES = """
    /practice/ /leaderboard/ /leaderboard/explained/ /seasons/ /seasons/1/ /history/ /players/1/
    /seasons/2/ /tables/new/
    /account/ /account/password/ /account/erase/ /nights/ /organiser/
"""
ORGANISERS_PAGES = """
    /organiser/ /organiser/settings/ /organiser/players/ /organiser/players/{id}/
    /organiser/merge/1/{id}/
    /organiser/matches/ /organiser/result/ /organiser/result/night/ /organiser/roster/codes/
    /organiser/seasons/ /organiser/address/ /organiser/backup/ /organiser/night/ /organiser/log/
    /organiser/seasons/1/ /organiser/result/season/ /organiser/matches/{entered}/correct/
    /organiser/report/ /organiser/technical/ /organiser/wall/ /admin/
"""
AT_THE_NIGHT = 14
NIGHT = {"rounds_planned": 2, "table_size": 4, "clock_seconds": 0, "rated": "on"}


def photograph(club: DemoClub, camera: Camera) -> None:
    first = "from club.members.first_admin import first_admin_path; result = first_admin_path()"
    camera.visit(None, club.server.run(first))
    camera.save("first-admin")
    admin = club.server.member("Organiser", is_staff=True, is_superuser=True)
    players = [club.server.member(name) for name in LONGEST_NAMES]
    for number, scene in enumerate(SCENES, 1):
        print(f"Scene {number} of {len(SCENES)}", file=sys.stderr)
        scene(club, camera, admin, players)
        club.end_all_matches()
    camera.save_contact_sheets()


def _table(club: DemoClub, camera: Camera, admin: Member, players: Sequence[Member]) -> None:
    match, sockets = club.play_at_table(players, seed=1)
    path = f"/matches/{match}/"
    state = play_until(sockets, is_lively).state
    seated = {socket.state["seat"]: p for p, socket in zip(players, sockets, strict=True)}
    me, away_seat = seated[state["seat"]], (state["seat"] - 1) % 4
    table = TablePage(camera.visit(me, path))
    camera.save("table-of-4")
    table.choose(baseline_choice(state))
    camera.save("table-choosing")
    table.choose("take")
    camera.save("table-taking")
    table.page.locator(".open-moves").click()
    camera.save("table-moves")
    table.page.locator(".close-moves").click()
    for sheet in ("phrases", "menu", "resign"):
        table.page.locator(f'[data-opens="{sheet}"]').click()
        camera.save(f"table-{sheet}")
        if sheet != "menu":
            table.page.keyboard.press("Escape")
    admin.post("/organiser/clocks/pause/")
    table.page.locator(".hold:not(:empty)").wait_for()
    camera.save("table-paused")
    admin.post("/organiser/clocks/restart/")
    club.server.run(
        "from game.matches.timekeeping import mark_away; mark_away(match, seat)",
        match=match,
        seat=away_seat,
    )
    camera.visit(seated[away_seat], path).locator(".take-back").wait_for()
    camera.save("table-away")
    TablePage(camera.visit(None, path))
    camera.save("table-spectator")
    table = TablePage(camera.visit(me, path))
    for socket in sockets:
        socket.send(type="back")
    play_on(sockets)
    table.result.locator(".up, .down").first.wait_for()
    camera.save("table-result")
    table.page.locator("#accept-rematch").click()
    table.page.locator("#accept-rematch").wait_for(state="detached")
    camera.save("table-rematch-offered")


def _other_tables(club: DemoClub, camera: Camera, _: Member, players: Sequence[Member]) -> None:
    match, (leader, taker) = club.deal(players[:2], seed=0)
    for turn in range(15):
        leader.at_version(taker.state["version"])
        taker.at_version(leader.move(f"lead {leader.state['hand'][0]}")["version"])
        if turn == 0:
            taker.move("reveal")
        taker.move("take")
    TablePage(camera.visit(players[1], f"/matches/{match}/"))
    camera.save("table-of-2-with-31-cards")
    match = club.server.start_match([players[3], club.members[0]], seed=1, rules="dudak")
    page = camera.visit(players[3], f"/matches/{match}/")
    page.locator(".latecomers").wait_for()
    page.locator(".declare").click()
    camera.save("table-of-dudak-with-a-latecomer")
    match = club.server.start_match([players[2], "easy", "easy"], seed=1)
    TablePage(camera.visit(players[2], f"/matches/{match}/"))
    camera.save("table-of-3-practice")
    camera.visit(players[2], "/practice/")
    camera.save("practice-unfinished")


def _replay(club: DemoClub, camera: Camera, _: Member, players: Sequence[Member]) -> None:
    match, sockets = club.deal(players[:3], seed=3)
    careless, state = random.Random(1), sockets[0].state
    for version in range(14):
        mover = sockets[state["turn"]]
        state = mover.move(careless.choice(mover.at_version(version)["legal"]))
    for version, socket in enumerate(sockets[1:], 14):
        socket.at_version(version)
        socket.move("resign")
    page = camera.visit(players[0], f"/matches/{match}/?move=4")
    TablePage(page)
    players[0].post(f"/matches/{match}/review/")
    page.reload()
    page.locator(".chart polyline").first.wait_for(state="attached", timeout=120_000)
    camera.save("replay")
    page.locator(".own-mistake a").click()
    page.wait_for_url("**/try/*/")
    table = TablePage(page)
    camera.save("try-again")
    table.choose(table.baseline_move())
    page.locator(".confirm").click()
    page.locator("#verdict").wait_for()
    camera.save("try-again-verdict")


def _lesson(_: DemoClub, camera: Camera, *__: object) -> None:
    table = TablePage(camera.visit(None, "/learn/"))
    for step in range(1, 8):
        table.page.locator(".lesson h2", has_text=f"{step}.").wait_for()
        version = table.version
        for _card in range(2):
            if playable := table.cards(".hand .playable:not(.chosen)"):
                table.tap_card(playable[0])
        if not table.cards(".hand .chosen"):
            table.page.locator(".wanted").click()
        camera.save(f"lesson-{step}")
        table.page.locator(".confirm").click()
        table.wait_for_version(version + 1)
    camera.save("lesson-won")


def _pages(club: DemoClub, camera: Camera, admin: Member, players: Sequence[Member]) -> None:
    camera.visit(None, "/tv/")
    camera.save("wall-idle", wall=True)
    table = club.fill_table(players[:2], seats=4)
    for seed, group in enumerate([[*players[2:], club.members[0]], club.members[1:5]]):
        play_on(club.deal(group, seed)[1], 6)
    entered = club.server.run('result = Match.objects.filter(kind="real_cards").last().pk')
    for role, member, paths in (
        ("visitor", None, VISITORS_PAGES),
        ("host", players[0], table),
        ("member", club.members[5], f"/ {table} {MEMBERS_PAGES}"),
        ("admin", admin, ORGANISERS_PAGES.format(id=players[0].player_id, entered=entered)),
    ):
        for path in paths.split():
            camera.visit(member, path)
            camera.save(role + (re.sub(r"\W+", "-", path).rstrip("-") or "-lobby"))
    camera.visit(None, "/tv/")
    camera.save("wall", wall=True)
    camera.visit(players[0], table).locator(".chair form button").click()
    camera.page.locator(".chair form").wait_for(state="detached")
    camera.save("host-keeps-out")
    camera.visit(players[1], table)
    camera.save("guest-removed")


def _invitations(club: DemoClub, camera: Camera, _: Member, players: Sequence[Member]) -> None:
    host, guest = club.members[6], players[0]
    with guest.socket("/ws/site/"):
        page = camera.visit(host, f"/players/{guest.player_id}/")
        page.locator("#beside-profile button").wait_for()
        camera.save("profile-of-someone-online")
        page.locator("#beside-profile button").click()
        page.locator("#table-room").wait_for()
        camera.save("challenge-sent")
    camera.visit(guest, "/")
    camera.save("challenge-in-the-lobby")
    page.wait_for_url("**" + guest.post("/practice/").headers["location"])
    TablePage(page)
    camera.save("challenge-at-a-table")
    page.locator(".invitation-tab summary").click()
    camera.save("challenge-opened")
    page.locator(".invitation-tab [data-in-place]").click()
    page.locator(".invitation-tab").wait_for(state="detached")
    camera.visit(host, "/")
    camera.save("challenge-declined")


def _newcomer(club: DemoClub, camera: Camera, admin: Member, _: Sequence[Member]) -> None:
    page = camera.visit(admin, "/organiser/roster/")
    rows = "Meno;Priezvisko\nKvětoslava;Kulová ze Srdcovic\nIda;Eichelober\nOrganiser\n".encode()
    page.set_input_files("#roster-file", {"name": "a.csv", "mimeType": "text/csv", "buffer": rows})
    with page.expect_navigation():
        page.locator("main .button.primary").first.click()
    camera.save("roster-question")
    page.locator("[data-answer='1+2']").click()
    page.wait_for_selector("#roster-add button:enabled")
    camera.save("roster-preview")
    with page.expect_navigation():
        page.locator("#roster-add button").click()
    camera.save("roster-imported")
    camera.visit(admin, "/organiser/roster/codes/")
    camera.save("roster-claim-codes")
    code_path = """
        from club.members.codes import code_path
        result = code_path(Player.objects.get(username="Ida Eichelober"))
    """
    camera.visit(None, club.server.run(code_path))
    camera.save("newcomer-with-a-code")
    camera.visit(None, "/join/").locator("main [name=username]").fill("Eichelober Ida")
    with page.expect_navigation():
        page.keyboard.press("Enter")
    camera.save("is-this-you")
    with page.expect_navigation():
        page.locator("main [name=ask]").click()
    camera.save("asking-at-the-desk")
    camera.visit(admin, "/organiser/")
    camera.save("organiser-desk")
    page.locator(".let-in").click()
    page.wait_for_selector("#desk-said p")
    camera.visit(None, "/").locator(".welcome [href*=practice]").click()
    page.locator("main [name=username]").fill("Newcomer")
    with page.expect_navigation():
        page.keyboard.press("Enter")
    camera.save("newcomer-joined")
    page.locator("main .button.primary").click()
    table = TablePage(page)
    camera.save("newcomer-first-hand")
    table.resign()
    table.result.locator("#after-match form").wait_for()
    camera.save("newcomer-result")


def _night(club: DemoClub, camera: Camera, admin: Member, players: Sequence[Member]) -> None:
    everyone = {
        each.player_id: each for each in (*players, *club.members[: AT_THE_NIGHT - len(players)])
    }
    admin.post("/organiser/night/", **NIGHT)
    night = club.server.run("from club.nights.models import Night; result = Night.current().pk")

    def look(phase: str, member: Member) -> None:
        for name, who, path in (
            ("lobby", member, "/"),
            ("page", member, f"/nights/{night}/"),
            ("organiser", admin, "/organiser/night/"),
        ):
            camera.visit(who, path)
            camera.save(f"night-{phase}-{name}")

    for member in everyone.values():
        member.post("/nights/check-in/")
    look("gathering", club.members[-1])
    admin.post(f"/organiser/night/{night}/start/", round=1)
    seats = "result = Seat.objects.filter(playing=True).count()"
    wait_until(lambda: club.server.run(seats) == len(everyone))
    matches = club.server.run(
        """
        live = Match.objects.filter(status="live")
        result = [(m.pk, list(m.seats.values_list("player", flat=True))) for m in live]
        """
    )
    tables = [club.open([everyone[pk] for pk in seated], match) for match, seated in matches]
    for sockets in tables:
        play_on(sockets, 5)
    play_on(tables[0])
    look("playing", everyone[matches[-1][1][0]])
    for sockets in tables[1:]:
        play_on(sockets)
    camera.visit(players[0], "/leaderboard/?period=tonight")
    camera.save("night-leaderboard")
    admin.post(f"/organiser/night/{night}/end/")
    look("over", players[0])
    for page in ("share", "diplomas"):
        camera.visit(None, f"/nights/{night}/{page}/")
        camera.save(f"night-{page}")


SCENES = (
    _table,
    _other_tables,
    _replay,
    _lesson,
    _pages,
    _invitations,
    _newcomer,
    _night,
    wall_scenes,
    tournament,
)
