"""A night that is run through the steward's forms, with time in the test's hands."""

from datetime import timedelta
from itertools import count

from django.db.models import F
from django.test import Client
from django.utils import timezone

from club.members.models import Player
from club.nights import attendance, real_cards
from club.nights.models import PLAYED, Attendance, Night, NightMatch, NightTable, Round
from club.nights.results import results_of
from club.nights.rounds import advance
from game.matches.lifecycle import abort_match
from game.matches.results import store_places
from game.models import Match, Seat
from game.runtime.locking import exclusive
from harness.nights import DEFAULTS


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
        response = self.client.post(f"/organiser/night/{self.id}/{action}/", fields, follow=True)
        assert response.status_code == 200
        advance()
        return response.text

    def start(self, number=1):
        assert self.client.post(f"/organiser/night/{self.id}/start/", {"round": number}).url
        advance()
        return self

    def wait(self, seconds):
        ago = timedelta(seconds=seconds)
        Night.objects.update(opened_at=F("opened_at") - ago)
        NightTable.objects.update(idle_since=F("idle_since") - ago)
        Round.objects.update(ended_at=F("ended_at") - ago)
        Attendance.objects.update(since=F("since") - ago)
        Match.objects.update(clock_from=F("clock_from") - ago, ended_at=F("ended_at") - ago)
        Seat.objects.update(away_since=F("away_since") - ago)
        advance()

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
        advance()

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
        response = client.post(path, fields, follow=True)
        assert response.status_code == 200
        advance()
        return response.text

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
            real_cards.enter(table.pk, number, order, self.steward)
        advance()

    def no_show(self, match, *absent):
        match.seats.exclude(player__in=absent).update(opened=True)
        abort_match(match.pk, Match.AbortReason.UNOPENED)
        advance()

    def status(self, player):
        return Attendance.objects.get(night=self.id, player=player).status

    def points(self):
        return {row.line.player: row.line.points for row in results_of(self.night).rows}

    def page(self, path, player=None):
        response = browser_of(player and Player.objects.get(pk=player)).get(path)
        assert response.status_code == 200
        return response.text
