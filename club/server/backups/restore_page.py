"""Restoring without a terminal: for admins, and for whoever holds a new club's first link."""

import logging

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.utils.crypto import constant_time_compare
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from club.members.access import admin_required, is_admin
from club.members.first_admin import first_admin_path, first_admin_token, opens_first_admin
from club.server.backups import pending, stored
from club.server.backups.archive import TooNew
from club.server.notices import Notice
from club.server.state import ServerState
from club.server.trouble import Trouble
from game.runtime.routes import takes_uploads

logger = logging.getLogger(__name__)

MOST_OFFERED = 30


def _may_restore(user: object, token: str) -> bool:
    return opens_first_admin(token) or is_admin(user)


@takes_uploads(pending.LARGEST_UPLOAD, _may_restore)
@never_cache
def restore(request: HttpRequest, token: str) -> HttpResponseBase:
    is_known = constant_time_compare(token, first_admin_token())
    if "X-Live-Region" in request.headers:
        if pending.path().exists():
            return HttpResponse(status=503)  # The page asks again.
        return _outcome(request, is_known)
    # A restore replaces the database, and with it the answers that are kept for repeated forms.
    is_repeat = (
        request.POST.get("form_mark") and _form_of(request) == ServerState.load().restore_form
    )
    if is_repeat and not pending.path().exists():
        return _outcome(request, is_known)
    if not is_known:
        raise Http404
    return _page(request) if opens_first_admin(token) else admin_required(_page)(request)


def restored(request: HttpRequest) -> HttpResponse:
    """Tell a visitor that the restore is done, and lead to signing in."""
    # A message given to the waiting page's own request would be used up before it is seen.
    if "X-Live-Region" in request.headers:
        return HttpResponse()
    messages.success(request, _("The club is back. Sign in with your usual password."))
    return redirect("/login/?next=/organiser/")


def _outcome(request: HttpRequest, is_known: bool) -> HttpResponse:
    # The restored club may have another key, and so another token.
    if is_known and Notice.NOT_RESTORED in ServerState.load().notices:
        return redirect(f"{request.path}?failed")
    return redirect("/organiser/" if request.user.is_authenticated else "restored")


def _form_of(request: HttpRequest) -> str:
    choice = request.POST.get("stored") or request.FILES.get("file")
    return f"{request.POST.get('form_mark')} {choice}"


def _page(request: HttpRequest) -> HttpResponse:
    if request.method == "POST":
        if problem := _store_choice(request):
            messages.error(request, problem)
            return redirect(request.path)
        logger.info("A restore was asked for by player %s.", request.user.pk)
    elif "failed" in request.GET and not request.user.is_authenticated:
        messages.error(request, Notice.NOT_RESTORED.label)
    context = {
        "restoring": pending.path().exists(),
        "backups": stored.backups()[:MOST_OFFERED],
        "new_club": first_admin_path(),
        "megabytes": pending.LARGEST_UPLOAD // 2**20,
    }
    return render(request, "server/restore.html", context)


def _store_choice(request: HttpRequest) -> str:
    """Store the chosen backup for restoring. Gives what is wrong, if anything."""
    by_name = {each.path.name: each.path for each in stored.backups()}
    try:
        ServerState.update(restore_form=_form_of(request))
        if chosen := by_name.get(request.POST.get("stored", "")):
            with chosen.open("rb") as file:
                pending.put(file)
        elif upload := request.FILES.get("file"):
            pending.put(upload.open())
        else:
            return _("Choose a backup first.")
    except TooNew:
        return _("That backup was made by a newer Pepan Durak. Update this one first.")
    except Trouble:
        return _("That file is damaged, or is not a backup of a club. Nothing was changed.")
    except OSError:
        return _("That could not be saved. Check that the disk has room.")
    return ""
