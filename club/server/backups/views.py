import logging
import threading

from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from club.members.access import admin_required, player_of
from club.server.backups import pending, stored
from club.server.backups.saving import backup_for_download
from club.server.logged import Logged
from club.site.action_log import log_download
from game.runtime import jobs

logger = logging.getLogger(__name__)

_one_download = threading.Lock()


@admin_required
@never_cache
def backup(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        context = {
            "backups": stored.backups(),
            "folder": settings.BACKUP_DIR,
            "restore_path": pending.upload_path(),
        }
        return render(request, "server/backup.html", context)
    if not _one_download.acquire(blocking=False):
        messages.warning(request, _("A backup is being made already. Wait for it to finish."))
        return redirect("backup")
    try:
        # It comes through a pipe, so a full disk is no obstacle.
        content = jobs.run_in_child(backup_for_download, priority=jobs.Priority.LOW)
    except jobs.JobFailed as failure:
        logger.warning("No backup was made. %s", failure)
        messages.error(request, _("The backup could not be made. Check that the disk has room."))
        return redirect("backup")
    finally:
        _one_download.release()
    log_download(player_of(request), Logged.BACKUP_DOWNLOADED)
    # It is a zip, but Safari would unpack anything that says so.
    name = f"pepan-durak-{timezone.localtime():%Y-%m-%d-%H%M}.pepan"
    headers = {"Content-Disposition": f'attachment; filename="{name}"'}
    # Saying that it has no encoding also stops GZipMiddleware from compressing it again.
    headers["Content-Encoding"] = "identity"
    return HttpResponse(content, content_type="application/octet-stream", headers=headers)
