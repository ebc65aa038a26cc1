"""Finished nights for tests of the league: one table of real cards, with one deal a round."""

from django.utils import timezone

from club.nights.models import Chair, Night, NightMatch, NightTable, Round
from club.nights.rounds import end_night
from game.matches.entered import record_result


def begin_night(*rounds, **settings):
    """Each round lists its players in finishing order."""
    night = Night.objects.create(rounds_planned=len(rounds), opened_at=timezone.now(), **settings)
    for number, order in enumerate(rounds, 1):
        now = timezone.now()
        played = Round.objects.create(
            night=night, number=number, started_at=now, ended_at=now, played=True
        )
        table = NightTable.objects.create(
            round=played, number=1, deals_planned=1, done=True, real_cards=True
        )
        for position, player in enumerate(order):
            Chair.objects.create(table=table, position=position, player=player)
        match = record_result([player.pk for player in order], range(1, len(order) + 1))
        NightMatch.objects.create(table=table, match=match, settled=True)
    return night


def play_night(*rounds, **settings):
    night = begin_night(*rounds, **settings)
    end_night(night)
    return night


def deals_of(night):
    return [deal.match for deal in NightMatch.objects.filter(table__round__night=night)]
