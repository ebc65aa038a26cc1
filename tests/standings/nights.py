"""Nights for tests of the standings: one table of real cards, with one deal a round."""

from itertools import count

from club.nights import attendance, rounds
from club.nights.models import Night, NightMatch, NightTable
from club.results.deals import EnterDeal
from club.results.door import submit
from club.results.nights import EndNight
from club.standings.models import Season
from game.signals import housekeeping
from tests.standings.results import agreeing


def begin_night(*orders, **settings):
    """Each order is a round's players as they finished. With `final_size` the last is a final."""
    planned = len(orders) + (-1 if settings.get("final_size") else 1)
    usual = {"real_cards": True, "full_rotation": False, "automatic": False}
    night = Night(rounds_planned=planned, **usual | {"season": Season.running()} | settings)
    rounds.open_night(night)
    for number, order in enumerate(orders, 1):
        playing = [player.pk for player in order]
        for player in attendance.present_ids(night) - set(playing):
            attendance.check_out(night, player)
        for player in playing:
            attendance.check_in(night, player)
        rounds.start_round(night, number)
        table = NightTable.objects.get(done=False)
        submit(EnterDeal(table.pk, 1, dict(zip(playing, count(1)))), order[0])
        housekeeping.send(None)
    night.refresh_from_db()
    return night


def end_night(night):
    agreeing(EndNight(night.pk))
    night.refresh_from_db()
    return night


def play_night(*orders, **settings):
    night = begin_night(*orders, **settings)
    return end_night(night) if night.is_open else night


def deals_of(night):
    return [deal.match for deal in NightMatch.objects.filter(table__round__night=night)]
