import logging
import os
import socket
import sys
import time
from argparse import ArgumentParser
from contextlib import ExitStack, suppress
from typing import Any, NoReturn

from django.conf import settings
from django.core.management import BaseCommand
from django.db import DatabaseError, connection

from club import __version__
from club.installation import START_AGAIN
from club.members import erasures
from club.members.first_admin import first_admin_path
from club.server import database, sqlite_files, store_python
from club.server.addresses import join_url, pick_address
from club.server.backups import pending
from club.server.backups.automatic import AutomaticBackups
from club.server.backups.saving import save_automatically
from club.server.data_folder import InUse, explaining_write_errors, lock_data_folder
from club.server.language import gettext as _
from club.server.logs import log_to_file
from club.server.networks import REFRESH_SECONDS
from club.server.notices import Notice
from club.server.services import layer_settings
from club.server.start import data_watch, recovery, window
from club.server.start.address_watch import AddressWatch
from club.server.start.awake import keep_awake
from club.server.start.battery_watch import BatteryWatch
from club.server.start.console import say, welcome
from club.server.start.flags import add_flags, host_of
from club.server.start.listener import PortUnavailable, listen
from club.server.start.output import finish_writing
from club.server.start.redis_server import PrivateRedis, check_named_redis, find_redis
from club.server.start.signals import stop, stop_when_window_closes
from club.server.start.worker import Access, process_name, run_daphne
from club.server.start.workers import run_workers
from club.server.state import ServerState
from club.server.trouble import Trouble, Undecided
from game.runtime.background import repeating, running

logger = logging.getLogger(__name__)


class Command(BaseCommand):
    help = "Run the club server."
    requires_system_checks = []
    _start_again = False
    _restore_waits = False

    def add_arguments(self, parser: ArgumentParser) -> None:
        add_flags(parser)

    def handle(self, *args: Any, **flags: Any) -> None:
        if flags["workers"] > 1 and os.name != "posix":
            raise Trouble("Windows cannot share a port between processes: leave out --workers.")
        stop.on_signals(interrupting=True)
        stop_when_window_closes()
        taken = _(
            "A server is already running on the data folder %(folder)s, "
            "at %(address)s: use that one, or stop it first."
        ) % {"folder": settings.DATA_DIR, "address": join_url()}
        try:
            with suppress(KeyboardInterrupt), lock_data_folder(settings.DATA_DIR, taken):
                log_to_file(settings.DATA_DIR, "server", quiet_console=flags["open"])
                with database.explaining_errors():
                    self._serve(flags)
        except InUse:
            if flags["open"]:
                window.open_browser(first_admin_path() or "/").join(5)
            raise
        except Trouble as trouble:
            logger.info("Cannot go on. %s", trouble)
            if flags["open"] and isinstance(trouble, Undecided):
                advice = _("Pepan Durak cannot go on. Start it again when you are ready.")
                raise Trouble(f"{trouble.finding} {advice}") from None
            raise
        if self._start_again:
            _start_again()
        logger.info("Stopped.")
        if pending.path().exists():
            message = _("The next start restores %(file)s. To prevent that, delete the file.")
            say(message % {"file": pending.path()})
        say(_("The server has stopped."))

    def _serve(self, flags: dict[str, Any]) -> None:
        with ExitStack() as stack:
            listener = stack.enter_context(_listen(flags["host"], flags["port"], flags["open"]))
            redis_url = _start_redis(stack, flags["workers"], quietly=flags["open"])
            with explaining_write_errors(settings.DATA_DIR):
                recovery.restore_pending()
                recovery.check_database(may_ask=flags["open"] or sys.stdin.isatty())
                if flags["open"]:
                    recovery.offer_way_back()
            stack.enter_context(database.held_for_serving())
            erasures.remember_if_possible()
            stop.on_signals(interrupting=False)
            _announce(listener, flags)
            watch = data_watch.DataWatch()
            with ExitStack() as threads:
                self._start_background_work(threads, watch, flags["open"])
                _run(listener, redis_url, flags)
            if watch.is_harmed():
                logger.warning("The club's files have changed. What can be saved is being saved.")
                watch.rescue()
            else:
                _back_up_at_stop()
                database.close_in_one_file()

    def _start_background_work(
        self, stack: ExitStack, watch: data_watch.DataWatch, in_window: bool
    ) -> None:
        stack.enter_context(running(keep_awake))
        stack.enter_context(repeating(BatteryWatch().look, BatteryWatch.LOOK_EVERY))
        address = AddressWatch(join_url(), with_code=not in_window)
        stack.enter_context(repeating(address.look, REFRESH_SECONDS))
        stack.enter_context(repeating(lambda: self._look_at_data(watch), data_watch.LOOK_EVERY))
        backups = AutomaticBackups()
        stack.enter_context(repeating(backups.make_if_due, backups.LOOK_EVERY))

    def _look_at_data(self, watch: data_watch.DataWatch) -> None:
        if watch.is_harmed() or self._restore_waits:
            self._start_again = self._start_again or not stop.asked
            stop.asked = True
        else:
            # It is acted on at the next look, so that the page that asked gets its answer.
            self._restore_waits = pending.path().exists()
            watch.renew_stamp()


def _run(listener: socket.socket, redis_url: str | None, flags: dict[str, Any]) -> None:
    names = [*flags["name"], host_of(ServerState.load().picked)]
    access = Access(flags["allow"], flags["proxy"], list(filter(None, names)))
    if redis_url and flags["workers"] > 1:
        run_workers(flags["workers"], listener, access, redis_url)
    else:
        settings.PEPAN_PROCESS_NAME = process_name(settings.DATA_DIR, 1)
        run_daphne(listener, access)


def _back_up_at_stop() -> None:
    if pending.path().exists():  # The restore keeps what it replaces.
        return
    say(_("Stopping. If anything has changed, a backup is made first."))
    connection.close()  # It has been idle since the start, and may have been dropped.
    try:
        if path := save_automatically("stop", only_if_changed=True):
            say(_("The club is saved in %(file)s.") % {"file": path})
    except (Trouble, DatabaseError) as error:
        logger.info("No backup was made. %s", error)
        say(_("No backup was made. %(cause)s") % {"cause": error})


def _start_again() -> NoReturn:
    """Start afresh in a new process, which has no file open and remembers nothing."""
    sqlite_files.unpin()
    ServerState.update(starting_again=True)
    say(_("The server is starting again. If nothing follows here, start it yourself."))
    if os.name == "posix":
        finish_writing()
        os.execv(sys.executable, [sys.executable, *sys.orig_argv[1:]])
    sys.exit(START_AGAIN)


def _listen(host: str, port: int | None, may_ask: bool) -> socket.socket:
    last_time = ServerState.load()
    port = last_time.port if port is None or (port == 0 and last_time.starting_again) else port
    # The workers of a server that was killed a moment ago may still hold the port.
    orphans_possible = last_time.workers > 1 and port == last_time.port
    while True:
        try:
            return listen(host, port, patience=10 if orphans_possible else 0)
        except PortUnavailable:
            question = _(
                "Another program has port %(port)d, which is part of the club's address. "
                "Use port %(other)d from now on? The poster then needs printing again."
            ) % {"port": port, "other": (port := port % 65535 + 1)}
            if not (may_ask and window.agrees(question)):
                raise


def _start_redis(stack: ExitStack, workers: int, quietly: bool) -> str | None:
    url, program = os.environ.get("PEPAN_REDIS_URL"), find_redis()
    if url:
        check_named_redis(url)
    elif program:
        private = PrivateRedis(program, settings.DATA_DIR)
        stack.callback(private.stop)
        if private.start():
            stack.enter_context(repeating(private.keep_alive, 0.5))
            url = private.url
    if not url:
        cause = f"Redis ({program}) would not start" if program else "Redis is not installed"
        if workers > 1:
            raise Trouble(
                f"{cause}, and several workers need it: "
                "install redis-server, set PEPAN_REDIS_URL, or leave out --workers."
            )
        if not quietly:
            say(f"{cause}, so the in-memory channel layer is used. That is fine for one room.")
    # Channels reads this when the layer is first used.
    settings.CHANNEL_LAYERS["default"] = layer_settings(url, connection.settings_dict)
    return url


def _announce(listener: socket.socket, flags: dict[str, Any]) -> None:
    last_time = ServerState.load()
    with explaining_write_errors(settings.DATA_DIR):
        if flags["address"] is not None:
            pick_address(flags["address"])
        ServerState.update(
            host=flags["host"],
            port=listener.getsockname()[1],
            workers=flags["workers"],
            started_at=time.time(),
            keeps_awake=False,
            keeps_screen_on=False,
            allowed_by_flag=flags["allow"],
            starting_again=False,
            notices=[each for each in last_time.notices if each != Notice.BATTERY_LOW],
        )
        state = ServerState.load()
        ServerState.update(last_url=join_url(state))
    logger.info("Version %s at %s on %s.", __version__, join_url(state), connection.display_name)
    say(*welcome(state, first_admin_path(), brief=flags["open"]), *store_python.other_clubs())
    say(
        _("Leave this window open while the club plays.")
        if flags["open"]
        else f"The club's data is in {settings.DATA_DIR}",
        _("Press Ctrl-C to stop."),
    )
    if flags["open"]:
        window.help_locked_out_admins()
        # After a restore the page is open already, but the club may have lost its only admin.
        if not last_time.starting_again or first_admin_path():
            window.open_browser(first_admin_path() or "/")
