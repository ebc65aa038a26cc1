"""Takes a night's next step when it is due. It may be interrupted anywhere and run again."""

from contextlib import suppress

from club.nights import rounds
from club.nights.attendance import announce
from club.nights.models import Night, NightMatch
from club.nights.situation import Situation
from club.nights.steps import Step
from club.nights.tables import tend_tables
from game.runtime.locking import exclusive
from game.runtime.presence import presence
from game.runtime.refused import Refused
from game.runtime.waits import waits

PHONES_COME_BACK_WITHIN = 60  # Seconds.


def advance() -> None:
    if not (night := Night.current()):
        return
    now = Situation(night)
    if now.stands_still and _may_be_alive(night):
        return
    if now.step == Step.PLAY and tend_tables(night, now.paused):
        now = Situation(night)
    with suppress(Refused):  # A steward was quicker.
        if now.step == Step.END_ROUND:
            now = _take(Step.END_ROUND, night)
        if now.step == Step.START:
            rounds.start_round(night, now.next_round)
        elif now.step in (Step.END_NIGHT, Step.FORGOTTEN) or (
            now.step == Step.LEFT_OPEN and night.automatic
        ):
            _take(now.step, night)


def _take(step: Step, night: Night) -> Situation:
    """Ask again under the lock, because a steward may have changed the plan or undone a deal."""
    with exclusive():
        rounds.require_open(night)
        now = Situation(night)
        if now.step != step:
            pass
        elif step == Step.END_ROUND and now.round:
            rounds.end_round(now.round)
        elif step == Step.LEFT_OPEN:  # Typing its slips must not seat another round.
            Night.objects.filter(pk=night.pk).update(automatic=False)
            announce()
        else:
            rounds.end_night(night)
    return Situation(night)


def _may_be_alive(night: Night) -> bool:
    """Whether players are about, which shows a clock corrected while the server was off."""
    deals = NightMatch.objects.filter(table__round__night=night, settled=False)
    if not (dealt := list(deals.values_list("match", flat=True))):
        return False
    if not waits.unbroken_for(PHONES_COME_BACK_WITHIN):
        return True
    if any(len(presence.audience(match_id).seats) > 1 for match_id in dealt):
        rounds.note_sign_of_life(night)
        return True
    return False
