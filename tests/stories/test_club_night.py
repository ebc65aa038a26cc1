"""23 members are on a spreadsheet and 14 turn up. One comes late, one leaves early, one forgot her
password and one signed up twice. The organiser plays too, and prints the results.

Those five use phones. Each taps their first few moves; to save time, the rest go through a socket
while the page follows along. The other nine are socket clients throughout.
"""

import re
from collections import Counter, defaultdict

import openpyxl
import pytest
from playwright.sync_api import expect

from harness.browser import member_at
from harness.client import baseline_choice
from harness.server import ClubServer
from harness.table_page import TablePage

ORGANISER, LATE, EARLY = "Olga Veselá", "Jürgen Müller", "Řehoř Dvořák"
FORGETFUL, TWICE, NICKNAME = "Eliška Králová", "Tomáš Černý", "Blackie"
FIRST_NAMES = "Anna Bert Cyril Dana Emil Frida Gita Hugo Ivo Jan Karl Lea Mia Nora Ota Pia Rudi Sam"
OTHERS = [f"{name} Novák" for name in FIRST_NAMES.split()]
PASSWORD = "acorns-and-bells"
TAPPED_MOVES = 2
# The pages draw every move, which takes time. So after these, people resign.
LONGEST_DEAL = 6

LIVE_MATCHES = """
live = Match.objects.filter(status="live")
result = [[match.pk, [seat.name for seat in match.seats.all()]] for match in live]
"""


class Room:
    """Everyone at the tables, and the places that they saw each other take."""

    def __init__(self, server):
        self.server = server
        self.members, self.phones, self.dealt = {}, {}, {}
        self.tapped = Counter()
        self.shares = defaultdict(list)

    def add_phone(self, name, phone):
        self.phones[name] = phone
        self.members[name] = member_at(self.server, phone)

    def sit_down(self):
        """Phones must find their match by themselves, so no socket opens it for them."""
        for match_id, names in self.server.run(LIVE_MATCHES):
            if match_id not in self.dealt:
                self.dealt[match_id] = {
                    name: None if name in self.phones else self.members[name].open_match(match_id)
                    for name in names
                }
        return self.dealt

    def play_deals(self, count):
        for _ in range(count):
            match_id = min(self.server.wait_until(self.sit_down))
            self._play(match_id, self.dealt[match_id])
            for socket in self.dealt.pop(match_id).values():
                socket.close()

    def points(self):
        """Each player's score for the round that was just played."""
        shares, self.shares = self.shares, defaultdict(list)
        return {name: 12 * sum(each) / len(each) for name, each in shares.items()}

    def _play(self, match_id, sockets):
        names = list(sockets)
        for name in self.phones.keys() & names:
            expect(self.phones[name]).to_have_url(f"/matches/{match_id}/")
            sockets[name] = self.members[name].open_match(match_id)
            self.sit_down()
        state = sockets[names[0]].state
        while state["turn"] is not None:
            name, version = names[state["turn"]], state["version"]
            if name in self.phones and self.tapped[name] < TAPPED_MOVES:
                table = TablePage(self.phones[name])
                table.wait_for_version(version)
                table.play_baseline()
                self.tapped[name] += 1
                self.sit_down()
            else:
                move = baseline_choice(sockets[name].at_version(version))
                sockets[name].move(move if version < LONGEST_DEAL else "resign")
            state = sockets[name].at_version(version + 1)
        for name, place in zip(names, state["places"], strict=True):
            beaten = sum((other > place) + (other == place) / 2 for other in state["places"]) - 0.5
            self.shares[name].append(beaten / (len(names) - 1))


def tap(phone, name, role="button"):
    phone.get_by_role(role, name=name, exact=True).tap()


def submit(phone, button, **fields):
    for name, value in fields.items():
        phone.locator(f'main input[name="{name}"]').fill(value)
    phone.get_by_role("main").get_by_role("button", name=button, exact=True).tap()


def check_in(phone):
    tap(phone, "Check in")
    expect(phone.get_by_text("You are checked in.")).to_be_visible()


def let_in(organiser, phone):
    number = phone.locator(".desk-number").inner_text()
    organiser.locator(".let-in", has_text=number).tap()
    expect(phone.get_by_text("You are checked in.")).to_be_visible()


def find_player(organiser, name):
    organiser.goto("/organiser/")
    submit(organiser, "Search", q=name)
    tap(organiser, name, "link")


def import_roster(organiser, file):
    """Gives each name's claim code, from the sheet."""
    book = openpyxl.Workbook()
    for row in [["Členové klubu"], [], ["Jméno", "Příjmení"]]:
        book.active.append(row)
    for name in [ORGANISER, LATE, EARLY, FORGETFUL, TWICE, *OTHERS]:
        book.active.append(name.split())
    book.save(file)
    organiser.goto("/organiser/")
    tap(organiser, "All people, imports and exports", "link")
    organiser.get_by_text("Import names").tap()
    organiser.get_by_label("A spreadsheet or a text file").set_input_files(file)
    tap(organiser, "Preview")
    expect(organiser.get_by_text("Already in the club.")).to_be_visible()
    tap(organiser, "Add 22 players")
    organiser.get_by_text("Claim codes").tap()
    organiser.locator('a[href*="/roster/"]', has_text="sheet of codes").tap()
    expect(organiser.locator(".slip")).to_have_count(22)
    names, codes = (
        organiser.locator(part).all_inner_texts() for part in (".slip h2", ".slip-code")
    )
    return dict(zip(names, codes, strict=True))


def claim(server, code):
    member = server.visitor()
    path = member.post("/code/", code=code).headers["location"]
    assert member.post(path, password=PASSWORD).status_code == 302
    return member


@pytest.fixture
def club(tmp_path):
    with ClubServer(tmp_path, own_clock=True) as server:
        yield server
    assert "Traceback" not in server.output(), server.output()


@pytest.mark.timeout(900)
def test_an_evening_from_the_spreadsheet_to_the_printed_results(club, devices, tmp_path):
    room = Room(club)

    def new_phone(path, member=None):
        phone = devices.open(club, member)
        phone.goto(path)
        return phone

    organiser = new_phone("/", club.member(ORGANISER, is_staff=True, is_superuser=True))
    codes = import_roster(organiser, tmp_path / "members.xlsx")
    claim(club, codes[FORGETFUL])  # At home, with a password that she then forgets.

    organiser.goto("/organiser/")
    tap(organiser, "Open a night", "link")
    organiser.get_by_text("More settings").tap()
    organiser.get_by_label("No clock").check()
    submit(organiser, "Open the night", rounds_planned="2")
    organiser.locator("#rounds summary").tap()
    tap(organiser, "Wait for my tap")
    expect(organiser.get_by_text("Rounds: Each waits for your tap.")).to_be_visible()
    for name in OTHERS[:9]:
        room.members[name] = claim(club, codes[name])
        room.members[name].post("/nights/check-in/")

    # He types his name without its accents, and the organiser lets him in.
    early = new_phone("/join/")
    submit(early, "Join", username="Rehor Dvorak")
    tap(early, f"Yes, I am {EARLY}")
    let_in(organiser, early)

    forgetful = new_phone("/login/")
    submit(forgetful, "Sign in", username=FORGETFUL, password="was-it-this")
    expect(forgetful.locator(".errorlist")).to_be_visible()
    tap(forgetful, "Ask at the desk")
    let_in(organiser, forgetful)

    # He is on the list, but joins afresh under his nickname.
    twice = new_phone("/join/")
    submit(twice, "Join", username=NICKNAME)
    check_in(twice)

    phones = {ORGANISER: organiser, EARLY: early, FORGETFUL: forgetful, NICKNAME: twice}
    for name, phone in phones.items():
        room.add_phone(name, phone)
    late = new_phone("/login/")
    tap(late, "I have a code", "link")
    submit(late, "Continue", code=codes[LATE])
    tap(late, "Yes, sign me in")
    organiser.goto("/organiser/night/")
    expect(organiser.get_by_text("13 players are checked in.")).to_be_visible()
    tap(organiser, "Start round 1")
    room.play_deals(1)
    room.sit_down()
    check_in(late)
    expect(late.get_by_text("You will have a table in the next round")).to_be_visible()
    room.add_phone(LATE, late)
    room.play_deals(12)
    first = room.points()
    assert len(first) == 13

    tap(early, "Check out")
    expect(early.get_by_text("You have checked out.")).to_be_visible()
    early.close()
    find_player(organiser, TWICE)
    organiser.get_by_text("Merge with another account").tap()
    submit(organiser, "Preview", other=NICKNAME)
    tap(organiser, "Merge")
    expect(organiser.get_by_text("The accounts are merged.")).to_be_visible()
    first[TWICE] = first.pop(NICKNAME)
    twice.goto("/login/")
    submit(twice, "Ask at the desk", username=TWICE)
    let_in(organiser, twice)
    room.add_phone(TWICE, twice)

    # It is getting late, so the last round is a single deal.
    organiser.goto("/organiser/night/")
    organiser.locator("#settings summary").tap()
    organiser.get_by_label("Everyone starts one deal in each round").uncheck()
    tap(organiser, "Save")
    expect(organiser.get_by_text("The settings are saved.")).to_be_visible()
    tap(organiser, "Start round 2")
    room.play_deals(4)
    second = room.points()
    assert (first.keys() - second.keys(), second.keys() - first.keys()) == ({EARLY}, {LATE})

    tap(organiser, "See the results", "link")
    rows = organiser.locator(".night-standings tbody tr")
    expect(rows).to_have_count(14)
    names = rows.locator(".name").all_inner_texts()
    points = [float(text) for text in rows.locator("strong").all_inner_texts()]
    expected = {name: first.get(name, 0) + second.get(name, 0) for name in first | second}
    assert dict(zip(names, points, strict=True)) == pytest.approx(expected, abs=0.06)
    assert points == sorted(points, reverse=True)
    expect(organiser.get_by_role("list", name="Podium")).to_contain_text(names[0])
    expect(organiser.get_by_text("Durak of the night")).to_be_visible()
    assert len(re.findall(rb"/Type /Page\b", organiser.pdf(format="A4"))) == 1
