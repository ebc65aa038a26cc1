"""Warnings go to the console, and a server's also to a rotating file in the data folder."""

import faulthandler
import logging
import os
import sys
import threading
from logging.handlers import RotatingFileHandler
from pathlib import Path
from typing import Any

from django.core.exceptions import SuspiciousOperation
from django.db import InterfaceError, OperationalError
from django.http.multipartparser import MultiPartParserError

from club.server.language import gettext as _

MAX_LOG_BYTES = 2 * 1024 * 1024
OLD_LOGS_KEPT = 3
_APPENDING = os.O_WRONLY | os.O_CREAT | os.O_APPEND

# A locked, full or unreachable database.
UNAVAILABLE = (OperationalError, InterfaceError)


class BriefWhenExpected(logging.Filter):
    """Drops the traceback of a bad request or a full disk, so that one always means a fault."""

    def filter(self, record: logging.LogRecord) -> bool:
        error = record.exc_info[1] if record.exc_info else None
        if isinstance(error, (*UNAVAILABLE, SuspiciousOperation, MultiPartParserError)):
            record.msg, record.args = "%s (%s)", (record.getMessage(), error)
            record.exc_info = None
        return True


class _WithoutTraceback(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        return record.getMessage()


def log_to_file(folder: Path, name: str, quiet_console: bool = False) -> None:
    """Start the log file.

    With `quiet_console`, the console is told only of a fault that stops something.
    """
    logging.raiseExceptions = False  # A full disk loses log lines quietly.
    try:
        (folder / "logs").mkdir(exist_ok=True)
        faulthandler.enable(os.open(folder / "logs" / "crash.log", _APPENDING, 0o600))
        handler = RotatingFileHandler(
            folder / "logs" / f"{name}.log",
            maxBytes=MAX_LOG_BYTES,
            backupCount=OLD_LOGS_KEPT,
            encoding="utf-8",
            errors="backslashreplace",
        )
    except OSError as error:
        message = _("No log file is kept: %(cause)s.")
        logging.getLogger(__name__).warning(message, {"cause": error.strerror})
        return
    handler.setFormatter(logging.Formatter("%(asctime)s %(levelname)s %(name)s: %(message)s"))
    handler.addFilter(BriefWhenExpected())
    for console in logging.getLogger().handlers if quiet_console else ():
        console.setLevel(logging.CRITICAL)
        console.setFormatter(_WithoutTraceback())
    logging.getLogger().addHandler(handler)
    whole = _("The server stops because of a fault.")
    part = _("A part of the server stops because of a fault.")
    sys.excepthook = lambda *error: _log_fault(whole, error, folder)
    threading.excepthook = lambda error: _log_fault(part, error[:3], folder)


def _log_fault(effect: str, error: Any, folder: Path) -> None:
    advice = _("Every move is saved: start it again. The logs are in %(folder)s.")
    message = f"{effect} {advice % {'folder': folder / 'logs'}}"
    logging.getLogger(__name__).critical(message, exc_info=error)
