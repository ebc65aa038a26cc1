import logging
import os
import socket
import time
from argparse import ArgumentParser
from contextlib import ExitStack, suppress
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand
from django.db import connection

from club.members.first_admin import first_admin_path
from club.server import database
from club.server.backups.job import DailyBackup
from club.server.data_folder import sole_use, writing_to
from club.server.logs import log_to_file
from club.server.services import layer_settings
from club.server.start.awake import keeping_awake
from club.server.start.chores import AddressWatch, repeating
from club.server.start.console import say, welcome
from club.server.start.flags import add_flags, host_of
from club.server.start.listener import listen
from club.server.start.redis_server import PrivateRedis, check_named_redis, find_redis
from club.server.start.signals import interrupt_on_stop_signals
from club.server.start.worker import Access, process_name, run_daphne
from club.server.start.workers import run_workers
from club.server.trouble import Trouble
from club.site.addresses import join_url, pick_address
from club.site.networks import REFRESH_SECONDS
from club.site.serving import Serving

logger = logging.getLogger(__name__)


class Command(BaseCommand):
    help = "Run the club server."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        add_flags(parser)

    def handle(self, *args: Any, workers: int, **flags: Any) -> None:
        if workers > 1 and os.name != "posix":
            raise Trouble("Windows cannot share a port between processes: leave out --workers.")
        interrupt_on_stop_signals()
        folder = settings.DATA_DIR
        taken = (
            f"A server is already running on the data folder {folder}, at {join_url()}: "
            "use that one, or stop it first."
        )
        with suppress(KeyboardInterrupt), ExitStack() as stack:
            stack.enter_context(sole_use(folder, taken))
            log_to_file(folder, "server")
            listener = stack.enter_context(_listen(flags["host"], flags["port"]))
            redis_url = _start_redis(stack, workers)
            stack.enter_context(database.in_service())
            _announce(listener, flags["host"], flags["address"], workers)
            stack.enter_context(keeping_awake())
            stack.enter_context(repeating(AddressWatch(join_url()).look, REFRESH_SECONDS))
            daily = DailyBackup()
            stack.enter_context(repeating(daily.make_if_due, daily.LOOK_EVERY))
            stack.callback(daily.cancel)
            names = [*flags["name"], host_of(Serving.load().picked)]
            access = Access(flags["allow"], flags["proxy"], list(filter(None, names)))
            if redis_url and workers > 1:
                run_workers(workers, listener, access, redis_url)
            else:
                settings.PEPAN_PROCESS_NAME = process_name(folder, 1)
                run_daphne(listener, access)
        logger.info("Stopped.")
        say("The server has stopped.")


def _listen(host: str, port: int | None) -> socket.socket:
    last_time = Serving.load()
    port = last_time.port if port is None else port
    # The workers of a server that was killed a moment ago may still hold the port.
    orphans_possible = last_time.workers > 1 and port == last_time.port
    return listen(host, port, patience=10 if orphans_possible else 0)


def _start_redis(stack: ExitStack, workers: int) -> str | None:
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
        say(f"{cause}, so the in-memory channel layer is used. That is fine for one room.")
    # Channels reads this when the layer is first used.
    settings.CHANNEL_LAYERS["default"] = layer_settings(url)
    return url


def _announce(listener: socket.socket, host: str, address: str | None, workers: int) -> None:
    port = listener.getsockname()[1]
    with writing_to(settings.DATA_DIR):
        if address is not None:
            pick_address(address)
        Serving.update(
            host=host, port=port, workers=workers, started_at=time.time(), keeps_awake=False
        )
        serving = Serving.load()
        Serving.update(last_url=join_url(serving))
    logger.info("Serving at %s with %s.", join_url(serving), connection.display_name)
    say(
        *welcome(serving, first_admin_path()),
        f"The club's data is in {settings.DATA_DIR}",
        "Press Ctrl-C to stop.",
    )
    connection.close()
