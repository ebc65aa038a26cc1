"""What the invented club's secretary has put right, ruled on and pasted in."""

from datetime import timedelta

from club.demo.regulars import Regulars
from club.members.models import Player
from club.nights.models import Night, NightMatch
from club.results.adjustments import Adjust
from club.results.change import Change
from club.results.door import submit
from club.results.honours import NeedsAgreement
from club.results.matches import CorrectMatch
from club.results.totals import Finisher, SaveEarlierSeason, SaveTotals
from club.standings import visits

ONE_GUEST_IN = 8
ONE_FORMER_MEMBER_IN = 12
AT_THE_PASTED_NIGHT = 10


def keep_the_books(regulars: Regulars, first_year: int) -> None:
    by_skill = [
        regulars.players[pk] for pk in sorted(regulars.skill, key=regulars.skill.__getitem__)
    ]
    best = by_skill[::-1][:AT_THE_PASTED_NIGHT]
    old_pepan = Player(username="Old Pepan")
    for years_before, champion in enumerate([best[0], old_pepan, old_pepan], 1):
        others = [each for each in best[:4] if each is not champion]
        _submit(
            SaveEarlierSeason(first_year - years_before, "", _in_order([champion, *others], 90))
        )
    if night := Night.objects.order_by("pk").last():
        late = night.attendances.latest("pk").player
        _submit(Adjust(night.pk, late, -2, "Late for the first round"))
        day = night.day + timedelta(days=1)
        _submit(SaveTotals(day, "", night.season, 2, _in_order(best, 19)))
    _correct_a_result()
    _note_who_is_no_member(list(regulars.players))


def _in_order(players: list[Player], most: int) -> list[Finisher]:
    return [
        Finisher(player, place, most - 1.5 * (place - 1)) for place, player in enumerate(players, 1)
    ]


def _correct_a_result() -> None:
    """The first two places of the last deal with real cards turn out to be the other way round."""
    deal = NightMatch.objects.filter(table__real_cards=True, table__round__is_final=False).last()
    if deal:
        first, second, *others = deal.match.seats.order_by("place").values_list("player", flat=True)
        order = {player: place for place, player in enumerate([second, first, *others], 1)}
        _submit(CorrectMatch(deal.match_id, order))


def _note_who_is_no_member(everyone: list[int]) -> None:
    """Make guests of those who come least, and former members of those who came longest ago."""
    guests = everyone[::-1][: len(everyone) // ONE_GUEST_IN]
    Player.objects.filter(pk__in=guests).update(membership=Player.Membership.GUEST)
    came = visits.last_came()
    members = sorted(came.keys() - guests, key=lambda each: (came[each], -each))
    former = Player.objects.filter(pk__in=members[: len(everyone) // ONE_FORMER_MEMBER_IN])
    former.update(membership=Player.Membership.FORMER, note="Moved away.")


def _submit(change: Change) -> None:
    secretary = Player.objects.earliest("pk")
    # Never stored: a name that nobody has claimed has no role.
    secretary.is_staff = secretary.is_superuser = True
    try:
        submit(change, secretary)
    except NeedsAgreement as question:
        submit(change, secretary, [question.token])
