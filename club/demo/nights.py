"""The invented club's nights. They are run as a real one is, and then dated back."""

import random
from dataclasses import dataclass
from datetime import datetime, timedelta

from club.demo.regulars import A_MOVE, Regulars, store_moves
from club.nights import rounds
from club.nights.attendance import check_in
from club.nights.housekeeping import advance
from club.nights.models import Night, NightTable
from club.results.deals import EnterDeal
from club.results.door import submit
from club.standings.models import Season
from game.matches.progress import deal_to_json
from game.matches.results import store_places
from game.models import Match

A_DEAL = timedelta(minutes=12)
FINAL_SIZE = 4


@dataclass(frozen=True, slots=True)
class Plan:
    players: int
    rounds: int
    tournament: bool

    @classmethod
    def drawn(cls, members: int, tournament: bool, rng: random.Random) -> "Plan":
        return cls(min(members, rng.randint(12, 16)), rng.choice((2, 2, 3)), tournament)

    @property
    def deals(self) -> int:
        """Everyone starts one in each round."""
        return self.players * self.rounds + FINAL_SIZE * self.tournament


def play_night(plan: Plan, regulars: Regulars, begins: datetime) -> None:
    night = Night(rounds_planned=plan.rounds, automatic=False, season=Season.running())
    if plan.tournament:
        night.name, night.final_size = "Acorn Cup", FINAL_SIZE
    rounds.open_night(night)
    for player in regulars.some(plan.players):
        check_in(night, player)
    moment = begins
    for number in range(1, night.last_round + 1):
        rounds.start_round(night, number, regulars.rng)
        started_at = moment
        while tables := list(NightTable.objects.filter(done=False)):
            moment += A_DEAL
            for table in tables:
                match = (_enter if table.real_cards else _play_on_phones)(table, regulars, moment)
                match.save(update_fields=["started_at", "ended_at"])
            advance()
        night.rounds.filter(number=number).update(started_at=started_at, ended_at=moment)
    night.refresh_from_db()
    night.opened_at, night.ended_at = begins, moment
    night.attendances.update(since=begins)
    night.save()


def _enter(table: NightTable, regulars: Regulars, ended_at: datetime) -> Match:
    def form(player: int) -> float:
        return regulars.rng.gauss(regulars.skill[player], 0.6)

    seated = sorted(table.chairs.values_list("player", flat=True))
    order = {player: place for place, player in enumerate(sorted(seated, key=form, reverse=True))}
    submit(EnterDeal(table.pk, table.deals.count() + 1, order), regulars.players[seated[0]])
    match = table.deals.latest("pk").match
    match.started_at = match.ended_at = ended_at
    return match


def _play_on_phones(table: NightTable, regulars: Regulars, ended_at: datetime) -> Match:
    match = table.deals.get(settled=False).match
    seated = match.seats.values_list("player", flat=True)
    played = regulars.repertoire.match_for([regulars.skill[player] for player in seated])
    match.started_at, match.ended_at = ended_at - A_MOVE * len(played.moves), ended_at
    # The seed decides the cards, in place of those that were dealt.
    Match.objects.filter(pk=match.pk).update(deal=deal_to_json(played.deal))
    match.seats.update(opened=True)
    store_moves(match.pk, played, match.started_at)
    store_places(match.pk, played.places)
    return match
