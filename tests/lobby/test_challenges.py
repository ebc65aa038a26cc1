import pytest

from club.members.models import Player
from club.nights.attendance import check_in
from club.nights.models import Night
from club.results import identity
from club.results.merging import Merge
from game.matches.lifecycle import current_match, resign_player, start_match
from lobby.invitations import let_invitations_lapse
from lobby.models import Chair, Invitation, Table
from tests.lobby.club import Person, ago, finish, full_table, match_at, seated
from tests.standings.results import agreeing
from tests.support.markup import one_line

pytestmark = pytest.mark.usefixtures("online")

CHALLENGED = "Anna challenges you to a match."
KEPT = "Anna is keeping a chair for you."


def suspend(person):
    person.player.is_active = False
    person.player.save()


def test_a_challenge_shows_on_any_page_and_accepting_it_deals(anna, boris, cyril):
    practice = boris.post("/practice/")
    table = anna.challenge(boris)
    assert anna.challenge(boris) == table
    for path in ("/", "/rules/", "/learn/", practice):
        assert CHALLENGED in boris.read(path)
        assert CHALLENGED not in cyril.read(path)
    assert "Your practice match ends when this one starts." in boris.read(practice)
    boris.at(table, "sit")
    assert current_match(boris.pk) == current_match(anna.pk) == match_at(table)
    assert (match_at(table).size, match_at(table).kind) == (2, "rated")
    finish(table)
    boris.at(table, "leave")
    assert anna.chair.table == table


def test_challenging_back_accepts(anna, boris):
    assert anna.challenge(boris) == boris.challenge(anna)
    assert current_match(anna.pk) == current_match(boris.pk) is not None


@pytest.mark.parametrize("size", [2, 3, 4])
@pytest.mark.parametrize("asked_already", [False, True])
def test_a_challenge_to_a_recent_opponent_reaches_them_alone(anna, boris, size, asked_already):
    others = [Person(f"Other {n}") for n in range(size - 2)]
    finish(old := full_table(anna, boris, *others, kind="friendly", clock=20))
    if asked_already:
        anna.at(old, "sit")
    table = anna.challenge(boris)
    assert "Waiting for Boris to answer" in anna.read(table.get_absolute_url())
    assert CHALLENGED in boris.read("/leaderboard/")
    assert not any("No, thanks" in each.read("/leaderboard/") for each in others)
    boris.at(table, "sit")
    match = current_match(boris.pk)
    assert (match.size, match.kind, match.clock_seconds) == (2, "rated", 90)
    assert seated(old) == [each.player.username for each in others]


@pytest.mark.parametrize("challenger_hosts", [False, True])
def test_a_challenge_reaches_someone_who_waits_at_the_same_table(anna, boris, challenger_hosts):
    host, guest = (anna, boris) if challenger_hosts else (boris, anna)
    guest.at(host.open_table(4), "sit")
    assert anna.challenge(boris).is_challenge
    assert CHALLENGED in boris.read("/rules/")


@pytest.mark.parametrize(("size", "accepts"), [(2, True), (3, False)])
def test_challenging_back_accepts_a_rematch_of_just_the_two(anna, boris, cyril, size, accepts):
    finish(old := full_table(*[anna, boris, cyril][:size]))
    boris.at(old, "sit")
    assert (anna.challenge(boris) == old) == accepts
    assert bool(current_match(anna.pk)) == accepts


def test_a_host_with_a_free_chair_offers_that_one(anna, boris):
    table = anna.open_table(3, kind="friendly")
    assert anna.challenge(boris) == table
    assert KEPT in boris.read("/rules/")


def test_a_new_challenge_withdraws_the_last(anna, boris, cyril):
    anna.challenge(boris)
    anna.challenge(cyril)
    assert [CHALLENGED in each.read("/") for each in (boris, cyril)] == [False, True]


def test_invitations_come_one_at_a_time(anna, boris, cyril):
    first = anna.challenge(cyril)
    boris.challenge(cyril)
    assert "Boris challenges" not in cyril.read("/")
    cyril.at(first, "leave")
    assert "Boris challenges" in cyril.read("/")


def test_a_no_closes_the_table_and_holds_for_ten_minutes(anna, boris):
    boris.at(anna.challenge(boris), "leave")
    assert not Table.objects.exists()
    assert "Boris has declined" in anna.read("/")
    assert anna.challenge(boris) is None
    assert "just declined" in anna.told
    anna.at(anna.open_table(2), "keep", name="Boris")
    assert "just declined" in anna.told
    Invitation.objects.update(at=ago(601))
    anna.challenge(boris)
    assert KEPT in boris.read("/")


@pytest.mark.parametrize("way_back", ["an hour", "the other asks"])
def test_three_unaccepted_invitations_are_enough(anna, boris, way_back):
    for _ in range(3):
        anna.at(anna.challenge(boris), "leave")
    assert anna.challenge(boris) is None
    assert "three times" in anna.told
    if way_back == "an hour":
        Invitation.objects.update(at=ago(3601))
    else:
        anna.at(table := boris.challenge(anna), "sit")
        finish(table)
        anna.at(table, "leave")
    anna.challenge(boris)
    assert CHALLENGED in boris.read("/")


def test_the_count_follows_a_merge_and_goes_with_an_erasure(anna, boris, cyril):
    boris.at(anna.challenge(boris), "leave")
    admin = Player.objects.create_user("Admin", is_staff=True, is_superuser=True)
    agreeing(Merge(cyril.player, boris.player), admin)
    assert anna.challenge(cyril) is None
    identity.erase(cyril.player)
    assert not Invitation.objects.exists()


@pytest.mark.parametrize(("is_challenge", "lasts"), [(True, 120), (False, 300)])
def test_an_unanswered_invitation_lapses(anna, boris, is_challenge, lasts):
    if not is_challenge:
        anna.open_table(2)
        Chair.objects.update(taken_at=ago(900))
    anna.challenge(boris)
    let_invitations_lapse()
    for seconds, stands in ((lasts - 5, True), (lasts + 5, False)):
        Chair.objects.update(taken_at=ago(seconds))
        let_invitations_lapse()
        assert ("No, thanks" in boris.read("/rules/")) == stands
        assert ("Boris has not answered" in anna.read("/rules/")) != stands
    assert Table.objects.exists() != is_challenge


def test_a_refused_challenge_says_why_and_changes_nothing(anna, boris, cyril):
    offline, suspended = Person("Offline"), Person("Suspended")
    suspend(suspended)
    start_match([boris.pk, cyril.pk])
    anna.post("/practice/")
    for player, cause in (
        (anna.pk, "yourself"),
        (boris.pk, "in a match"),
        (offline.pk, "not online"),
        (suspended.pk, "suspended"),
        (10**30, "No member"),
        ("Boris", "Choose a member"),
    ):
        anna.post("/tables/challenge/", player=player)
        assert cause in anna.told
    assert current_match(anna.pk)
    assert not Table.objects.exists()


@pytest.mark.parametrize("why", ["another match", "suspended"])
def test_a_challenge_is_called_off_when_its_guest_cannot_play(anna, boris, cyril, why):
    anna.challenge(boris)
    if why == "suspended":
        suspend(boris)
    else:
        start_match([boris.pk, cyril.pk])
    let_invitations_lapse()
    assert not Table.objects.exists()
    assert "cannot play just now" in anna.read("/")


def test_a_kept_chair_waits_unseen_until_its_guest_has_gone_out(anna, boris, cyril):
    match = start_match([boris.pk, cyril.pk, "easy"]).get_absolute_url()
    anna.at(anna.open_table(2), "keep", name="Boris")
    let_invitations_lapse()
    assert KEPT not in boris.read(match)
    resign_player(boris.pk)
    assert KEPT in boris.read(match)


def test_a_club_night_warns_those_checked_in_and_shields_those_at_its_tables(anna, boris, cyril):
    night = Night.objects.create()
    check_in(night, boris.pk)
    anna.challenge(boris)
    assert "waits three minutes for you" in boris.read("/rules/")
    table = night.rounds.create(number=1).tables.create(number=1, deals_planned=1)
    table.chairs.create(position=0, player=boris.player)
    assert CHALLENGED not in boris.read("/rules/")
    assert cyril.challenge(boris) is boris.challenge(cyril) is None
    assert "That member has a table at the club night" in cyril.told
    assert "You have a table at the club night" in boris.told


def test_a_profile_and_the_list_offer_what_fits(anna, boris, cyril):
    def offers(person, path):
        page = one_line(anna.read(path))
        match = current_match(person.pk)
        watch = bool(match) and f'href="{match.get_absolute_url()}"' in page
        return f'name="player" value="{person.pk}"' in page, watch

    def on_profile(person):
        return offers(person, f"/players/{person.pk}/")

    assert on_profile(anna) == on_profile(Person("Offline")) == (False, False)
    assert on_profile(boris) == offers(boris, "/tables/list/") == (True, False)
    boris.post("/practice/")
    assert on_profile(boris) == (True, True)
    match = start_match([boris.pk, cyril.pk])
    assert on_profile(boris) == offers(boris, "/tables/list/") == (False, True)
    row = f'{match.get_absolute_url()}" aria-describedby="online-{boris.pk}-name"'
    assert row in one_line(anna.read("/tables/list/"))
