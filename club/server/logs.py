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


def log_to_file(folder: Path, name: str) -> None:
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
        logging.getLogger(__name__).warning("No log file is kept: %s.", error.strerror)
        return
    handler.setFormatter(logging.Formatter("%(asctime)s %(levelname)s %(name)s: %(message)s"))
    handler.addFilter(BriefWhenExpected())
    logging.getLogger().addHandler(handler)
    sys.excepthook = lambda *error: _log_fault("The server stops", error, folder)
    threading.excepthook = lambda error: _log_fault("A part of the server stops", error[:3], folder)


def _log_fault(effect: str, error: Any, folder: Path) -> None:
    message = "%s because of a fault. Every move is saved: start it again. The logs are in %s."
    logging.getLogger(__name__).critical(message, effect, folder / "logs", exc_info=error)
