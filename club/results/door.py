"""The one door for entering or changing a result."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace

from django.db.models import F, Min
from django.utils.translation import gettext

from club.members.models import Player
from club.nights.attendance import check_out, disqualified_ids
from club.nights.final import follow_qualifying
from club.nights.models import Night, NightMatch
from club.results import honours
from club.results.change import Change, Written
from club.site.action_log import log_action
from club.standings import ratings, seasons, tally
from club.standings.models import Season
from club.standings.placings import store_placings
from game.models import Match, Seat
from game.runtime import news
from game.runtime.locking import exclusive


def submit(change: Change, by: Player, agreed: Sequence[str] = ()) -> Written:
    """Make the change and all that follows from it, in one transaction.

    Raises Refused. If a settled podium or an ended season's champion would change, it raises
    NeedsAgreement, unless `agreed` has that exception's token. Either way nothing is stored.
    """
    with exclusive():
        # Check.
        reach = change.check(by)
        counted = dict.fromkeys(reach.matches) | tally.seasons_of(reach.matches)
        named = {each.pk for each in reach.seasons if each} | {n.season_id for n in reach.nights}
        reached = Season.objects.filter(pk__in=list(filter(None, named.union(counted.values()))))
        night_ids = [night.pk for night in reach.nights]
        before = honours.awarded(Night.objects.filter(pk__in=night_ids), reached.all())
        players = _players_in(reach.matches)

        # Write.
        written = change.write(by)
        counted |= written.seasons
        tally.count(counted)

        # The night.
        after: honours.Honours = {night: {} for night in before if isinstance(night, Night)}
        for night in Night.objects.filter(pk__in=[*night_ids, *written.new_nights]):
            night.revise()
            for player_id in disqualified_ids(night) if night.is_open else ():
                check_out(night, player_id, by.pk)
            store_placings(night)
            if night in before:
                after[night] = honours.night_ranks(night)
            for gone, come in follow_qualifying(night, by.pk):
                said = gettext("%(come)s now plays the final in place of %(gone)s.")
                said = f"{written.said} {said % {'come': come, 'gone': gone}}".strip()
                written = replace(written, said=said, is_warning=True)

        # The season.
        side_effects = list(written.side_effects)
        for season in reached.all():
            standings = seasons.standings_of(season) if season.last_day else None
            seasons.crown(season, standings)
            if standings:
                after[season] = honours.ranks_in(standings)
            if season in before and not honours.is_awarded(season):
                side_effects += honours.titles_suspended(season, before[season])
        honours.require_agreement(before, after, side_effects, agreed, reach.names)

        # The ratings.
        rated = Match.objects.filter(pk__in=reach.matches, kind__in=Match.RATED_KINDS)
        starts = rated.aggregate(first=Min("sequence"))["first"], written.reordered_since
        if since := min(filter(None, starts), default=None):
            ratings.rate_again(since)

        # The log, and the pages.
        for entry in written.log:
            log_action(by, entry.what, entry.player, **entry.values)
        _tell_pages(counted, players, seasons_changed=bool(after or reach.seasons))
    return written


def _players_in(match_ids: Collection[int]) -> set[int]:
    seats = Seat.objects.filter(match__in=match_ids, player__isnull=False)
    return set(seats.values_list("player", flat=True))


def _tell_pages(match_ids: Collection[int], players: Iterable[int], seasons_changed: bool) -> None:
    Match.objects.filter(pk__in=match_ids).update(revision=F("revision") + 1)
    for match_id in Match.objects.filter(pk__in=match_ids, deal__isnull=False).values_list("pk"):
        news.match_changed(*match_id)
    news.changed(
        "results",
        *["league"] * seasons_changed,
        *(f"match:{pk}" for pk in match_ids),
        *(f"player:{pk}" for pk in {*players, *_players_in(match_ids)}),
    )
    tables = NightMatch.objects.filter(match__in=match_ids).values_list("table", flat=True)
    if tables:
        news.changed("night-deals", *(f"night-table:{pk}" for pk in set(tables)))
    news.housekeeping_due()
