"""A form acts once: when a browser sends it again, it gets the first answer again.

It is the same form if the browser, the address, the `form_mark` and all fields are the same.
Programs send no mark, so each of their requests acts.

A form's SentForm is inserted in the transaction that makes its change. So a form that was refused,
failed or was cut off before that leaves nothing behind, and its repeat simply acts.
"""

import base64
import hashlib
import json
import re
import threading
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from datetime import timedelta
from typing import Any

from cryptography.fernet import Fernet
from django.conf import settings
from django.contrib.sessions.models import Session
from django.db import connection, transaction
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.utils import timezone
from django.utils.crypto import salted_hmac

from club.members.models import Attempt
from club.server.logs import UNAVAILABLE
from club.server.web.session_cookie import session_key_of
from club.site.middleware import Responder
from club.site.models import SentForm
from game.runtime import wall_time

KEPT_FOR = timedelta(days=1)
# Only downloads and previews are larger, and those can be made again.
LARGEST_KEPT = 2**20
# How long another process may take to store its answer, before it counts as dead.
WAIT_FOR = timedelta(seconds=10)

_MARK = re.compile(r"[\w-]{1,64}", re.ASCII)
_WRITE = re.compile(r'\s*(?:INSERT(?: OR \w+)? INTO|UPDATE|DELETE FROM) "?(\w+)')
_HARMLESS_TO_REPEAT = {model._meta.db_table for model in (Session, Attempt, SentForm)}
# It changes no row if another request has the key: `at` tells whose the row is.
_STORE_IF_OURS = """
    INSERT INTO site_sentform (key, at, answer) VALUES (%s, %s, %s)
    ON CONFLICT (key) DO UPDATE SET answer = excluded.answer WHERE site_sentform.at = excluded.at
"""

_process_started_at = timezone.now()
_being_answered: dict[str, int] = {}  # The thread that has each key.
_not_stored: dict[str, SentForm] = {}  # Outcomes that a locked database would not take.


class NotYet(HttpResponse):
    """The first request is still being answered. `ViewThreads` waits, and asks again."""

    status_code = 202  # No error, which Django would log.


class _Overtaken(BaseException):
    """Another process has the form. Django would make an error page of an Exception."""


def act_once(get_response: Responder) -> Responder:
    """The middleware. It stands outside those for sessions and messages, to keep their cookies."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if request.method != "POST" or not _MARK.fullmatch(request.POST.get("form_mark", "")):
            return get_response(request)
        key, cipher = _key_and_cipher(request)
        if _being_answered.setdefault(key, threading.get_ident()) != threading.get_ident():
            return NotYet()
        try:
            response = _answer(request, get_response, key, cipher)
        except _Overtaken:
            return NotYet()
        finally:
            del _being_answered[key]
        if "Content-Disposition" in response.headers:
            # A download leaves the page as it is, and only this tells its script of the answer.
            response.set_cookie("downloaded", request.POST["form_mark"], 60, samesite="Lax")
        return response

    return middleware


def _answer(
    request: HttpRequest, get_response: Responder, key: str, cipher: Fernet
) -> HttpResponse:
    earlier = _not_stored.get(key) or SentForm.objects.filter(pk=key).first()
    if earlier and earlier.answer:
        return _unpacked(request, cipher.decrypt(earlier.answer))
    if earlier and key not in _not_stored:
        may_live = earlier.at > _process_started_at and wall_time.elapsed(earlier.at) < WAIT_FOR
        return NotYet() if may_live else _done_already()
    sent = earlier or SentForm(key)
    with connection.execute_wrapper(writes := _Writes(sent)):
        response = get_response(request)
    if writes.happened:
        packed = _packed(request, response)
        sent.answer = cipher.encrypt(packed).decode() if packed else ""
        _keep(sent)
    else:
        # The view may have refused because of what the same form just did in another process.
        with suppress(*UNAVAILABLE):
            if SentForm.objects.filter(pk=key).exclude(at=sent.at).exists():
                raise _Overtaken
    return response


class _Writes:
    """Sees a view's queries, and puts the SentForm into each transaction that changes the club.

    A write outside any transaction checks nothing and only sets a value, so it may be repeated.
    """

    def __init__(self, sent: SentForm) -> None:
        self._sent = sent
        self.happened = False

    def __call__(
        self, execute: Callable[..., Any], sql: str, values: Any, many: bool, context: Any
    ) -> Any:
        write = _WRITE.match(sql)
        if write and write[1] not in _HARMLESS_TO_REPEAT and not transaction.get_autocommit():
            _store(self._sent)
        result = execute(sql, values, many, context)
        self.happened |= bool(write)
        return result


def _keep(sent: SentForm) -> None:
    """Store the answer. With none, forget the form, so that its repeat acts."""
    too_old = timezone.now() - KEPT_FOR
    for key, each in list(_not_stored.items()):
        if key == sent.key or each.at < too_old:
            _not_stored.pop(key, None)
    try:
        with _without_waiting_for_the_disk(), transaction.atomic():
            SentForm.objects.filter(at__lt=too_old).delete()
            _store(sent)
            if not sent.answer:
                SentForm.objects.filter(pk=sent.key).delete()
    except UNAVAILABLE:
        _not_stored[sent.key] = sent


def _store(sent: SentForm) -> None:
    at = connection.ops.adapt_datetimefield_value(sent.at)
    with connection.cursor() as cursor:
        cursor.execute(_STORE_IF_OURS, (sent.key, at, sent.answer))
        if not cursor.rowcount:
            raise _Overtaken


def _key_and_cipher(request: HttpRequest) -> tuple[str, Fernet]:
    """Derive both from the form alone, because its answer may hold a code or a sign-in."""
    # The token is masked afresh whenever a live region is drawn. Its cookie names the browser.
    fields = [each for each in request.POST.lists() if each[0] != "csrfmiddlewaretoken"]
    for name, files in request.FILES.lists():
        for file in files:
            fields.append((name, [hashlib.file_digest(file.open(), "sha256").hexdigest()]))
            file.seek(0)
    browser = request.COOKIES.get(settings.CSRF_COOKIE_NAME)
    form = json.dumps([browser, request.get_full_path(), fields])
    digest = salted_hmac("sent form", form, algorithm="sha512").digest()
    return digest[:32].hex(), Fernet(base64.urlsafe_b64encode(digest[32:]))


@contextmanager
def _without_waiting_for_the_disk() -> Iterator[None]:
    """Commit without syncing, for which on SQLite moves would wait too."""
    if connection.vendor != "sqlite" or connection.in_atomic_block:
        yield
        return
    with connection.cursor() as cursor:
        cursor.execute("PRAGMA synchronous=NORMAL")
        try:
            yield
        finally:
            cursor.execute("PRAGMA synchronous=FULL")


def _packed(request: HttpRequest, response: HttpResponse) -> bytes | None:
    """The answer as it is stored. None if a repeat should act, as after "try again later"."""
    if response.status_code >= 400 or response.streaming or len(response.content) > LARGEST_KEPT:
        return None
    head = {
        "sessions": [session_key_of(request), request.session.session_key],
        "status": response.status_code,
        "headers": dict(response.headers),
        "cookies": [(each.key, each.value, dict(each)) for each in response.cookies.values()],
    }
    return zlib.compress(json.dumps(head).encode() + b"\n" + response.content)


def _unpacked(request: HttpRequest, answer: bytes) -> HttpResponse:
    line, _, body = zlib.decompress(answer).partition(b"\n")
    head = json.loads(line)
    # The one from before or after the form. With any other, somebody else has this browser now.
    if session_key_of(request) not in head["sessions"]:
        return _done_already()
    response = HttpResponse(body, status=head["status"], headers=head["headers"])
    for name, value, attributes in head["cookies"]:
        response.cookies[name] = value
        response.cookies[name].update(attributes)
    return response


def _done_already() -> HttpResponse:
    return HttpResponse(render_to_string("409.html"), status=409)
