"""What pages, pictures and texts say about any standings."""

from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from club.nights.models import Night
from club.scoring.ranking import Row, TieBreak, Unsettled

# The podium and the largest final. Further down, a remark at every tie would be clutter.
EXPLAINED_PLACES = 4

_AHEAD_ON = {
    TieBreak.EXACT_POINTS: _("Ahead by less than 0.1"),
    TieBreak.WINS: _("Ahead on wins"),
    TieBreak.DURAKS: _("Ahead on fewer last places"),
    TieBreak.OPPONENTS: _("Ahead on opponents’ points"),
    TieBreak.QUALIFYING: _("Ahead on qualifying place"),
    TieBreak.FEWER_MATCHES: _("Ahead on fewer matches"),
    TieBreak.NIGHTS_WON: _("Ahead on nights won"),
    TieBreak.BEST_NIGHT: _("Ahead on the best night"),
}
_UNSETTLED = {
    Unsettled.PLAYING: _("Not final: play is still going on."),
    Unsettled.NIGHT_OPEN: _("Not final: a night of this season is still open."),
    Unsettled.SLIP_MISSING: _("Not final: a table’s slip is missing."),
    Unsettled.DISPUTE: _("Not final: a deal is disputed."),
}


def remark(row: Row) -> str:
    """Why the row stands above the next one, if they have the same points."""
    return str(_AHEAD_ON[row.ahead_on]) if row.ahead_on and row.rank <= EXPLAINED_PLACES else ""


def not_final(reason: Unsettled | None) -> str:
    return str(_UNSETTLED[reason]) if reason else ""


def where_it_counts(night: Night) -> str:
    if night.season is None:
        return gettext("The night counts for no season.")
    if night.rated or night.season.best_nights:
        return gettext("The night counts for “%(season)s”.") % {"season": night.season}
    said = gettext("“%(season)s” counts only rated matches, so this night adds nothing to it.")
    return said % {"season": night.season}
