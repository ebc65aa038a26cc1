"""The two pictures in the README."""

from pathlib import Path

from PIL import Image

from harness.client import Frame, baseline_choice, play_on
from harness.table_page import TablePage
from tools.screenshots.camera import SCREENS, Camera, image
from tools.screenshots.club import DemoClub, play_until
from tools.screenshots.wall import StagedNight

PHONE = (360, 700)
THREE_PHONES = """
    body { display: flex; gap: 24px; width: max-content; margin: 0; padding: 24px; }
    body { background: #e4dac2; }
    img { width: 360px; border: 8px solid #2b2b2b; border-radius: 30px; }
"""


def photograph(club: DemoClub, camera: Camera) -> None:
    members = club.members
    result = _result(club, camera)
    for seed, (first, last) in enumerate([(8, 11), (11, 13), (13, 17)], 2):
        play_on(club.deal(members[first:last], seed)[1], 4 + 2 * seed)
    match = _choosing_a_move(club, camera)
    club.fill_table(members[17:20], seats=4)
    club.fill_table(members[20:21], seats=2)
    camera.visit(members[21], "/")
    lobby = camera.picture(PHONE, "light")
    (camera.folder / "wall.png").write_bytes(_wall(club, camera))
    camera.compose("phones.png", THREE_PHONES, [image(each) for each in (match, lobby, result)])
    for name in ("wall.png", "phones.png"):
        _shrink(camera.folder / name)


def _wall(club: DemoClub, camera: Camera) -> bytes:
    club.end_all_matches()
    night = StagedNight(club, club.server.member("Steward", is_staff=True), club.members[:24])
    night.finish(night.start(1))
    for number, sockets in enumerate(night.start(2)):
        play_on(sockets, 8 + 2 * number)
    night.pin("play")
    camera.visit(None, "/tv/").locator(".miniature .card").first.wait_for()
    return camera.picture(SCREENS["projector"], "dark")


def _shrink(path: Path) -> None:
    """A palette makes the file a third of the size."""
    with Image.open(path) as picture:
        reduced = picture.convert("RGB").quantize(256, Image.Quantize.MEDIANCUT, kmeans=2)
    reduced.save(path, optimize=True)


def is_lively(state: Frame) -> bool:
    can_beat = baseline_choice(state).startswith("beat") and not state["trumps"][state["seat"]]
    return can_beat and len(state["pile"]) >= 5 and len(state["hand"]) >= 5 and any(state["trumps"])


def _choosing_a_move(club: DemoClub, camera: Camera) -> bytes:
    players = club.members[:4]
    match, sockets = club.deal(players, seed=1, clock_seconds=90)
    state = play_until(sockets, is_lively).state
    table = TablePage(camera.visit(players[state["seat"]], f"/matches/{match}/"))
    table.choose(baseline_choice(state))
    table.page.mouse.move(0, 0)
    return camera.picture(PHONE, "light")


def _result(club: DemoClub, camera: Camera) -> bytes:
    players = club.members[4:8]
    match, sockets = club.play_at_table(players, seed=1)
    first_out = play_until(sockets, lambda state: any(state["places"])).state["places"].index(1)
    winner = next(p for p, s in zip(players, sockets, strict=True) if s.state["seat"] == first_out)
    table = TablePage(camera.visit(winner, f"/matches/{match}/"))
    play_on(sockets)
    table.result.locator(".places").wait_for()
    table.result.locator(".up").first.wait_for()
    return camera.picture(PHONE, "dark")
