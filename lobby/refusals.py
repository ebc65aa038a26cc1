from django.utils.translation import gettext_lazy as _

from game.matches.lifecycle import STILL_PLAYING
from game.runtime.refused import Refused

MESSAGES = {
    "closed": _("That table has closed."),
    "full": _("Somebody else took the last chair at that table."),
    "kept": _("The chairs that are left at that table are kept for other members."),
    "kept_out": _("The host has removed you from that table, so you cannot sit there."),
    "playing": STILL_PLAYING,
    "match_waits": _("Your match is still waiting for a player. Go back to it first."),
    "rated_other_game": _("A rated table plays the club’s game. Choose Friendly for the other."),
    "suspended": _("Your account is suspended."),
    "not_host": _("Only the host of the table can do that."),
    "started": _("The match at this table has already started."),
    "chair_changed": _("That chair has changed in the meantime. Have another look."),
    "no_such_member": _("No member has that name."),
    "already_here": _("That member already has a chair at this table."),
    "yourself": _("You cannot challenge yourself."),
    "guest_suspended": _("That member’s account is suspended."),
    "guest_offline": _("That member is not online. Ask them to open the club’s page."),
    "guest_playing": _("That member is in a match. You can watch it meanwhile."),
    "just_declined": _("That member has just declined. You can ask again after ten minutes."),
    "invited_too_often": _(
        "You have invited that member three times in an hour. Let them ask you."
    ),
    "too_few": _("A match needs at least two players."),
    "too_few_online": _("A match needs at least two players who are online."),
    "undecided": _("Not everyone has agreed to play again. Wait for them, or free their chairs."),
}


def refused(code: str) -> Refused:
    return Refused(code, MESSAGES[code])
