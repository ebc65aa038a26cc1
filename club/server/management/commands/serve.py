from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand, call_command


class Command(BaseCommand):
    help = "Run the club server."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--host", default="127.0.0.1")
        parser.add_argument("--port", type=int, default=8000)

    def handle(self, *args: Any, host: str, port: int, **options: Any) -> None:
        from club.server.daphne_server import ClubDaphne

        call_command("migrate", verbosity=0)
        ClubDaphne([f"tcp:port={port}:interface={host}:backlog=2048"]).run()
