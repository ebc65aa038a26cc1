"""A form acts once: when a browser sends it again, it gets the first answer again.

It is the same form if the browser, the address, the `form_mark` and all fields are the same.
Programs send no mark, so each of their requests acts.
"""

import base64
import hashlib
import json
import re
import time
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import timedelta

from cryptography.fernet import Fernet
from django.conf import settings
from django.db import OperationalError, connection, transaction
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.utils import timezone
from django.utils.crypto import salted_hmac

from club.server.web.session_cookie import session_key_of
from club.site.middleware import Responder
from club.site.models import SentForm

KEPT_FOR = timedelta(days=1)
# Only downloads and previews are larger, and those can be made again.
LARGEST_KEPT = 2**20
# In seconds: how a repeat waits while the first is still being answered, in whichever process.
LOOK_EVERY = 0.05
WAIT_FOR = 30

_MARK = re.compile(r"[\w-]{1,64}", re.ASCII)


def act_once(get_response: Responder) -> Responder:
    """It stands outside the sessions' and messages' middleware, to repeat their cookies too."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if request.method != "POST" or not _MARK.fullmatch(request.POST.get("form_mark", "")):
            return get_response(request)
        response = _answer(request, get_response)
        if "Content-Disposition" in response.headers:
            # A download leaves the page as it is, and only this tells its script of the answer.
            response.set_cookie("downloaded", request.POST["form_mark"], 60, samesite="Lax")
        return response

    return middleware


def _answer(request: HttpRequest, get_response: Responder) -> HttpResponse:
    key, cipher = _key_and_cipher(request)
    for _ in range(int(WAIT_FOR / LOOK_EVERY)):
        try:
            with _without_waiting_for_the_disk():
                sent, is_first = SentForm.objects.get_or_create(pk=key)
        except OperationalError as error:
            if "lock" in str(error):
                raise
            # On a full disk no form can change anything, but a backup must still download.
            return get_response(request)
        if is_first:
            response = get_response(request)
            packed = _packed(request, response)
            with suppress(OperationalError), _without_waiting_for_the_disk():
                _keep(sent, cipher.encrypt(packed).decode() if packed else "")
            return response
        if sent.answer:
            return _unpacked(request, cipher.decrypt(sent.answer))
        if timezone.now() - sent.at > timedelta(seconds=WAIT_FOR):
            break  # The server was stopped in the middle of it.
        time.sleep(LOOK_EVERY)
    return _sent_already()


def _key_and_cipher(request: HttpRequest) -> tuple[str, Fernet]:
    """An answer may hold a password, a code or a sign-in, so only the form itself opens it."""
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
    """On SQLite moves would wait too. The form's own commit takes all before it to the disk."""
    if connection.vendor != "sqlite" or connection.in_atomic_block:
        yield
        return
    with connection.cursor() as cursor:
        cursor.execute("PRAGMA synchronous=NORMAL")
        try:
            yield
        finally:
            cursor.execute("PRAGMA synchronous=FULL")


@transaction.atomic
def _keep(sent: SentForm, answer: str) -> None:
    SentForm.objects.filter(at__lt=timezone.now() - KEPT_FOR).delete()
    if answer:
        SentForm.objects.filter(pk=sent.pk).update(answer=answer)
    else:
        sent.delete()


def _packed(request: HttpRequest, response: HttpResponse) -> bytes | None:
    """None if a repeat should run afresh, as it should after "try again later"."""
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
        return _sent_already()
    response = HttpResponse(body, status=head["status"], headers=head["headers"])
    for name, value, attributes in head["cookies"]:
        response.cookies[name] = value
        response.cookies[name].update(attributes)
    return response


def _sent_already() -> HttpResponse:
    return HttpResponse(render_to_string("409.html"), status=409)
