"""What the server tells the admins on every page, until one of them has read it."""

from django.db.models import TextChoices
from django.utils.translation import gettext_lazy as _


class Notice(TextChoices):
    RESCUED = (
        "rescued",
        _(
            "The club's files were deleted, moved or replaced while the server ran. It has put "
            "the club back, with every move. Stop the server before you change its files."
        ),
    )
    WENT_BACK = (
        "went_back",
        _(
            "The club's database was overwritten or lost while the server ran, and not everything "
            "could be saved. The club has gone back to its latest backup, if it had one."
        ),
    )
    NOT_RESTORED = (
        "not_restored",
        _("The backup could not be restored, and nothing was changed. The server's log says why."),
    )
    SIGNED_OUT = (
        "signed_out",
        _("A backup was restored. Members must sign in again, by password or at the desk."),
    )
    NEW_SLIPS = (
        "new_slips",
        _(
            "Claim slips that were printed before no longer work. "
            "Print them again, from the roster."
        ),
    )
    NIGHT_PAUSED = (
        "night_paused",
        _("The club night is paused. Restart the clocks when everyone is back."),
    )
    BATTERY_LOW = ("battery_low", _("The laptop's battery is nearly empty. Plug it in now."))


RATED_ANEW = _(
    "The update has worked out every rating again, by a method that does not take luck for skill. "
    "Ratings now lie closer together. Points, podiums and champions are unchanged."
)
