"""A night that is run through the steward's forms, for tests that use `club_process`."""

from itertools import count

from django.test import Client
from django.utils import timezone

from club.members.models import Player
from club.nights import attendance
from club.nights.models import PLAYED, Attendance, Night, NightMatch, NightTable
from club.nights.scores import standings_of
from club.results.deals import EnterDeal
from club.results.door import submit
from game.matches.lifecycle import abort_match
from game.matches.results import store_places
from game.models import Match
from game.runtime.locking import exclusive
from harness.nights import DEFAULTS
from tests.standings.results import post_agreeing
from tests.support.club_process import process
from tests.support.markup import one_line


def browser_of(player):
    client = Client(headers={"host": "127.0.0.1"})
    if player:
        client.force_login(player)
    return client


def occupants(match):
    return list(match.seats.values_list("player", flat=True))


def seated(table):
    return list(table.chairs.values_list("player", flat=True))


def places(order):
    pairs = order.items() if isinstance(order, dict) else zip(order, count(1))
    return {f"place_{player}": place for player, place in pairs}


class Evening:
    def __init__(self, players, **settings):
        self.steward = Player.objects.create_user("Steward", is_staff=True)
        self.client = browser_of(self.steward)
        self.client.post("/organiser/night/", DEFAULTS | settings)
        self.id = Night.objects.get(is_open=True).pk
        self.players = [self.arrive(f"Player {number}") for number in range(players)]

    @property
    def night(self):
        return Night.objects.get(pk=self.id)

    def arrive(self, name, phone=True):
        player = Player.objects.create_user(name, last_login=timezone.now() if phone else None)
        attendance.check_in(self.night, player.pk)
        return player.pk

    def tap(self, action, **fields):
        """Gives the page that the steward sees next."""
        return self.post(f"/organiser/night/{self.id}/{action}/", fields)

    def start(self, number=1):
        assert self.client.post(f"/organiser/night/{self.id}/start/", {"round": number}).url
        process.settle()
        return self

    def wait(self, seconds):
        process.let_pass(seconds)

    def live(self):
        deals = NightMatch.objects.filter(match__status="live").select_related("match")
        return [deal.match for deal in deals]

    def deal(self):
        [match] = self.live()
        return match

    def finish(self, match):
        """The player with the lowest id wins, and so on."""
        players = occupants(match)
        match.seats.update(opened=True)
        with exclusive():
            store_places(match.pk, [sorted(players).index(player) + 1 for player in players])
        process.settle()

    def play_round(self):
        played = []
        while matches := self.live():
            for match in matches:
                self.finish(match)
            played += matches
            self.wait(7)
        return played

    def open_tables(self):
        return list(NightTable.objects.filter(done=False))

    def post(self, path, fields, by=None):
        """As a player, or else as the steward. Gives the page that they see next."""
        client = browser_of(Player.objects.get(pk=by)) if by else self.client
        page = post_agreeing(client, path, fields)
        process.settle()
        return page

    def enter(self, table, number, order, by=None):
        """`order` is the players from first to last, or each player's place."""
        return self.post(
            f"/nights/tables/{table.pk}/result/", {"deal": number, **places(order)}, by
        )

    def enter_round(self):
        """The player with the lowest id wins, and so on."""
        while table := NightTable.objects.filter(done=False, real_cards=True).first():
            number = table.deals.filter(match__status__in=PLAYED).count() + 1
            order = dict(zip(sorted(seated(table)), count(1)))
            submit(EnterDeal(table.pk, number, order), self.steward)
        process.settle()

    def leave(self, table, player, after):
        """Check the player out, and say how many of the table's deals they played."""
        self.tap("check-out", player=player)
        return self.tap("deals-played", table=table.pk, player=player, deals=after)

    def no_show(self, match, *absent):
        match.seats.exclude(player__in=absent).update(opened=True)
        abort_match(match.pk, Match.AbortReason.UNOPENED)
        process.settle()

    def status(self, player):
        return Attendance.objects.get(night=self.id, player=player).status

    def points(self):
        return {row.player: row.points for row in standings_of(self.night).rows}

    def page(self, path, player=None):
        response = browser_of(player and Player.objects.get(pk=player)).get(path)
        assert response.status_code == 200
        return one_line(response.text)
