"""A form acts once, however it comes to be sent again, and its answer goes to nobody else."""

import asyncio
import re
import threading
from concurrent.futures import ThreadPoolExecutor
from copy import deepcopy
from datetime import timedelta
from io import BytesIO
from urllib.parse import urlencode

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import OperationalError, connection
from django.db.models import F
from django.http import HttpResponse
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import include, path
from playwright.sync_api import expect

from club.members.codes import code_path
from club.members.first_admin import first_admin_path
from club.members.models import Player
from club.server.web import repeats
from club.server.web.view_threads import THREADS, ViewThreads
from club.site.models import LoggedAction, SentForm
from game.runtime.locking import exclusive
from harness.client import Member
from harness.server import ClubServer
from harness.waiting import PATIENCE, wait_until
from lobby.models import Chair
from tests.members.people import ADMIN, PASSWORD, member, signed_in_as, text
from tests.server.clubs import tables_in
from tests.server.in_process import request_to, run_on_a_loop

pytestmark = pytest.mark.postgresql

calls, mishaps = [], {}


class Killed(BaseException):
    """Ends a request where it stands, as `kill -9` does."""


def count(request):
    calls.append(request.FILES["file"].read() if request.FILES else request.user.get_username())
    happen("before the change")
    with exclusive():
        connection.cursor().executemany("DELETE FROM members_deskrequest WHERE id = %s", [[1], [2]])
        LoggedAction.objects.create()
        happen("in the change")
    happen("after the change")
    return HttpResponse(f"Call {len(calls)}", status=int(request.POST.get("status", 200)))


def happen(moment):
    mishaps.pop(moment, lambda: None)()


def kill():
    raise Killed


urlpatterns = [path("count/", count), path("", include("club.urls"))]


@pytest.fixture
def counting(db, settings):
    settings.ROOT_URLCONF = __name__
    calls.clear()
    mishaps.clear()


def browser(player=None):
    client = Client(enforce_csrf_checks=True)
    if player:
        client.force_login(player)
    return client


def filled_in(client, page="/rules/", **fields):
    hidden = r'name="(csrfmiddlewaretoken|form_mark)" value="([^"]+)"'
    return dict(re.findall(hidden, text(client.get(page)))) | fields


def lose_answer(client, address, form):
    cookies = deepcopy(client.cookies)
    client.post(address, form)
    client.cookies = cookies


@pytest.mark.parametrize("lost", [True, False], ids=["answer lost", "next page not there yet"])
@pytest.mark.parametrize("way", ["join", "slip", "first admin", "new password"])
def test_a_repeat_gets_the_sign_in_that_the_first_one_made(db, way, lost):
    client, address = browser(), "/join/"
    if way == "slip":
        address = code_path(Player.objects.create_user("Anna"))
    elif way == "first admin":
        address = first_admin_path()
    elif way == "new password":
        client, address = browser(member("Anna")), "/account/password/"
    form = filled_in(client, username="Anna", password="a new long one", current_password=PASSWORD)
    if lost:
        lose_answer(client, address, form)
    else:
        client.post(address, form)
    SentForm.objects.update(at=F("at") - timedelta(hours=2))
    answer = client.post(address, form)
    assert answer.status_code == 302 and "/login/" not in answer["Location"]
    assert signed_in_as(client) == Player.objects.get()
    assert "notice error" not in text(client.get(answer["Location"]))


def test_a_repeated_erasure_says_that_it_is_done(db):
    client = browser(member("Anna"))
    form = filled_in(client, password=PASSWORD)
    lose_answer(client, "/account/erase/", form)
    next_page = client.get(client.post("/account/erase/", form)["Location"])
    assert "Your account is erased." in text(next_page)


def test_a_new_page_a_changed_field_and_a_program_all_act(db):
    client = browser(member("Anna"))
    table = client.post("/tables/new/", filled_in(client, seats=4)).url
    form = filled_in(client, table, level="easy")
    for _ in range(3):
        client.post(f"{table}computer/", form)
    assert Chair.objects.exclude(bot="").count() == 1
    client.post(f"{table}computer/", form | {"level": "strong"})
    assert Chair.objects.exclude(bot="").count() == 2
    for sent in (lambda: filled_in(client, seats=2), lambda: form | {"form_mark": "", "seats": 2}):
        assert len({client.post("/tables/new/", sent()).url for _ in range(2)}) == 2


def test_files_are_told_apart_by_their_content(counting):
    form = filled_in(client := browser())
    for content in (b"one", b"one", b"two"):
        client.post("/count/", form | {"file": SimpleUploadedFile("list.csv", content)})
    assert calls == [b"one", b"two"]


def test_nobody_else_gets_the_answer_not_even_on_the_same_browser(counting):
    anna, bert = browser(member("Anna")), browser(member("Bert"))
    form = filled_in(anna)
    assert text(anna.post("/count/", form)) == "Call 1"
    assert bert.post("/count/", form).status_code == 403
    assert text(bert.post("/count/", filled_in(bert, form_mark=form["form_mark"]))) == "Call 2"
    anna.post("/logout/", filled_in(anna))
    assert anna.post("/count/", form).status_code == 409
    anna.post("/login/", filled_in(anna, username="Bert", password=PASSWORD))
    assert anna.post("/count/", form).status_code == 409
    assert calls == ["Anna", "Bert"]


@pytest.mark.parametrize("status", [429, 503])
def test_a_form_that_was_told_to_try_later_is_tried_afresh(counting, status):
    form = filled_in(client := browser(), status=status)
    assert [text(client.post("/count/", form)) for _ in range(2)] == ["Call 1", "Call 2"]


@pytest.mark.parametrize("moment", ["before the change", "in the change"])
def test_a_form_that_a_kill_cut_off_acts_when_it_is_sent_again(counting, moment):
    form, mishaps[moment] = filled_in(client := browser()), kill
    with pytest.raises(Killed):
        client.post("/count/", form)
    assert [text(client.post("/count/", form)) for _ in range(2)] == ["Call 2"] * 2
    assert LoggedAction.objects.count() == 1


@pytest.mark.parametrize("since", ["a restart", "a long wait"])
def test_a_change_whose_answer_a_kill_took_is_not_made_twice(counting, monkeypatch, since):
    form, mishaps["after the change"] = filled_in(client := browser()), kill
    with pytest.raises(Killed):
        client.post("/count/", form)
    assert isinstance(client.post("/count/", form), repeats.NotYet)  # It may be in another process.
    if since == "a restart":
        monkeypatch.setattr(repeats, "_process_started_at", SentForm.objects.get().at)
    else:
        monkeypatch.setattr(repeats, "WAIT_FOR", timedelta(0))
    assert "has been saved" in text(client.post("/count/", form))
    assert LoggedAction.objects.count() == 1


@pytest.mark.parametrize("first_locked", range(4))
def test_wherever_a_lock_stops_a_form_its_repeat_acts_or_gets_the_answer(db, first_locked):
    writes = []

    def lock(execute, sql, *arguments):
        if sql.split()[0] in ("INSERT", "UPDATE", "DELETE"):
            writes.append(sql)
            if len(writes) > first_locked:
                raise OperationalError("database is locked")
        return execute(sql, *arguments)

    client = browser(member("Olga", **ADMIN))
    client.raise_request_exception = False
    form = filled_in(client, announcement="Soup at eight")
    with connection.execute_wrapper(lock):
        client.post("/organiser/", form)
    assert [client.post("/organiser/", form).status_code for _ in "12"] == [302] * 2
    assert LoggedAction.objects.count() == 1


@pytest.mark.parametrize(("status", "again"), [(200, "Call 1"), (503, "Call 2")])
def test_an_outcome_that_the_database_would_not_take_counts_all_the_same(counting, status, again):
    def lock(execute, sql, *arguments):
        if not mishaps and "sentform" in sql:
            raise OperationalError("database is locked")
        return execute(sql, *arguments)

    form, mishaps["after the change"] = filled_in(client := browser(), status=status), lambda: None
    with connection.execute_wrapper(lock):
        client.post("/count/", form)
    assert SentForm.objects.get().answer == ""
    assert text(client.post("/count/", form)) == again


def test_a_form_that_another_process_takes_meanwhile_changes_nothing_here(counting):
    def as_another_process():
        wrappers, connection.execute_wrappers = connection.execute_wrappers, []
        SentForm.objects.bulk_create(map(SentForm, repeats._being_answered))
        connection.execute_wrappers = wrappers

    form, mishaps["before the change"] = filled_in(client := browser()), as_another_process
    assert isinstance(client.post("/count/", form), repeats.NotYet)
    assert not LoggedAction.objects.exists()


def test_nothing_is_written_before_the_csrf_check(counting):
    form = filled_in(client := browser(), csrfmiddlewaretoken="wrong")
    with CaptureQueriesContext(connection) as queries:
        assert client.post("/count/", form).status_code == 403
    assert {each["sql"].split()[0] for each in queries} == {"SELECT"}


def test_repeats_that_wait_hold_no_thread(counting, transactional_db):
    may_go_on, token = threading.Event(), "a" * 32
    mishaps["before the change"] = lambda: may_go_on.wait(PATIENCE)
    headers = {"cookie": f"csrftoken={token}", "content-type": "application/x-www-form-urlencoded"}

    async def reload_again_and_again():
        def post(address, mark):
            body = urlencode({"csrfmiddlewaretoken": token, "form_mark": mark}).encode()
            return request_to(views, "POST", address, headers, body)

        views = ViewThreads()
        sent = asyncio.gather(*(post("/count/", "m") for _ in range(2 * THREADS["writing"])))
        await asyncio.to_thread(wait_until, lambda: calls)
        assert (await post("/theme/", "another")).status == 302
        assert not sent.done()
        may_go_on.set()
        return {answer.body for answer in await sent}

    assert run_on_a_loop(reload_again_and_again()) == {b"Call 1"}


def test_answers_are_unreadable_without_their_form_and_are_dropped_after_a_day(db):
    client = browser()
    client.post("/join/", filled_in(client, username="Anna", password="acorn ace"))
    stored = SentForm.objects.get()
    assert stored.answer.startswith("gAAAA")  # As all of Fernet's tokens do.
    SentForm.objects.update(at=F("at") - repeats.KEPT_FOR)
    client.post("/tables/new/", filled_in(client, seats=2))
    assert SentForm.objects.get() != stored


def test_a_form_that_stores_nothing_needs_no_room_on_the_disk(db):
    form = filled_in(client := browser(), theme="dark")
    with CaptureQueriesContext(connection) as queries:
        assert client.post("/theme/", form).cookies["theme"].value == "dark"
    assert {each["sql"].split()[0] for each in queries} == {"SELECT"}


@pytest.mark.skipif(connection.vendor != "sqlite", reason="Only there do moves wait for a form.")
def test_only_what_the_form_itself_stores_waits_for_the_disk(transactional_db):
    waits, last = {}, []

    def note(execute, sql, *arguments):
        if table := re.match(r'\s*(?:INSERT INTO|UPDATE) "?(\w+)', sql):
            [level] = connection.connection.execute("PRAGMA synchronous").fetchone()
            waits.setdefault(table[1], set()).add(level == 2)
            last[:] = [(table[1], level == 2)]
        return execute(sql, *arguments)

    form = filled_in(client := browser(member("Anna")), seats=2)
    with connection.execute_wrapper(note):
        client.post("/tables/new/", form)
    assert waits["lobby_table"] == {True} and last == [("site_sentform", False)]


def test_a_form_from_before_signing_in_acts(db):
    member("Anna")
    old_tab = filled_in(client := browser(), seats=2)
    client.post("/login/", filled_in(client, username="Anna", password=PASSWORD))
    assert client.post("/tables/new/", old_tab).url.startswith("/tables/")


def test_a_late_answer_to_the_old_sign_in_does_not_delete_the_new_cookie(db):
    client = browser(member("Anna"))
    old = deepcopy(client.cookies)
    form = filled_in(client, current_password=PASSWORD, password="acorn ace")
    client.post("/account/password/", form)
    client.cookies = old
    assert not [name for name in client.get("/personal-bar/").cookies if "session" in name]


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with ClubServer(tmp_path_factory.mktemp("club"), ["--workers", "2"]) as running:
        yield running
    assert "Traceback" not in running.output(), running.output()


def all_at_once(phone, address, **fields):
    twins = [Member(phone.url) for _ in range(6)]
    for twin in twins:
        twin.http.cookies.update(phone.http.cookies)
    with ThreadPoolExecutor(len(twins)) as pool:
        return list(pool.map(lambda twin: twin.post(address, form_mark="m", **fields), twins))


def test_simultaneous_repeats_in_several_processes_share_one_effect_and_one_answer(server):
    joined = all_at_once(server.visitor(), "/join/", username="Cyril", password="acorn ace")
    assert len({answer.cookies["sessionid"] for answer in joined}) == 1
    downloads = all_at_once(server.member("Olga", **ADMIN), "/organiser/backup/")
    [backup] = {answer.content for answer in downloads}
    tables = tables_in(BytesIO(backup))
    assert tables["members.player"] and not tables["site.sentform"]


def test_a_button_is_busy_and_a_lost_answer_is_asked_for_again(server, devices):
    host = server.member("Dora")
    table = host.post("/tables/new/", seats=4).headers["Location"]
    page, held = devices.open(server, host), []
    page.goto(table)
    add = page.locator("form[action$='/computer/'] button").first

    def computers():
        return server.run(
            "from lobby.models import Chair; result = Chair.objects.exclude(bot='').count()"
        )

    def act_and_lose_answer(route):
        headers = route.request.all_headers() | {"origin": server.url}
        held.append(
            host.http.post(f"{table}computer/", content=route.request.post_data, headers=headers)
        )
        route.fulfill(status=204)  # The page stays, as it does while no answer comes.

    page.route("**/computer/", act_and_lose_answer)
    add.click()
    expect(add).to_have_attribute("aria-busy", "true")
    add.click()
    page.unroute("**/computer/")
    assert len(held) == computers() == 1
    page.reload()
    with page.expect_navigation():
        add.click()
    assert computers() == 1
    with page.expect_navigation():
        add.click()
    assert computers() == 2


def test_a_form_that_is_gone_back_to_after_its_answer_acts_again(server, devices):
    page, tables = devices.open(server, server.member("Emil")), set()
    page.goto("/tables/new/")
    for _ in range(2):
        page.get_by_role("button", name="Open the table").click()
        page.locator("#table-room").wait_for()
        tables.add(page.url)
        page.go_back()
    assert len(tables) == 2


def test_a_double_tap_downloads_one_backup_and_the_next_tap_a_new_one(server, devices):
    page = devices.open(server, server.member("Filip", **ADMIN))
    page.goto("/organiser/backup/")
    button, counts = page.get_by_role("button", name="Download a backup"), []
    for _ in range(2):
        with page.expect_download() as download:
            button.evaluate("button => { button.click(); button.click(); }")
        counts.append(len(tables_in(download.value.path())["site.loggedaction"]))
        expect(button).not_to_have_attribute("aria-busy", "true")
    assert counts[1] == counts[0] + 1
