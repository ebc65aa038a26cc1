"""A club moves to another laptop, and back in time, with a browser alone."""

import io
import os
import re
from urllib.parse import urlsplit
from zipfile import ZipFile

from playwright.sync_api import expect

from harness.browser import member_at, scrolls_sideways
from harness.nights import live_match, open_night, play
from harness.server import ClubServer
from harness.waiting import wait_until
from tests.server.clubs import tables_in
from tests.support.accessibility import serious_violations

PASSWORD = "an invented club's password"


def download_in_mid_round(folder):
    with ClubServer(folder, own_clock=True) as old:
        admin = old.member("Ada", password=PASSWORD, is_staff=True, is_superuser=True)
        pair = [old.member(name, password=PASSWORD) for name in ("Anna", "Bert")]
        old.run("Player.objects.create_user('Unclaimed')")
        night = open_night(old, admin, pair, rounds_planned=1)
        admin.post(f"/organiser/night/{night}/start/", round=1)
        play(pair, live_match(old, 2))
        live_match(old, 2)
        answer = admin.post("/organiser/backup/")
    assert ".zip" not in answer.headers["Content-Disposition"]  # Safari would unpack it.
    with ZipFile(content := io.BytesIO(answer.content), "a") as file:
        file.writestr("padding", os.urandom(6 * 2**20))  # Past the limit for other requests.
    return content.getvalue()


def upload(page, file, content):
    file.write_bytes(content)
    page.get_by_label("From a file").set_input_files(file)
    page.get_by_role("button", name="Restore this file").click()


def test_a_download_from_mid_round_comes_back_paused_on_a_new_laptop(tmp_path, devices):
    download = download_in_mid_round(tmp_path / "old")
    with ClubServer(tmp_path / "new", own_clock=True) as new:
        new.clock.let_pass(3 * 3600)
        page = devices.open(new)
        page.goto(wait_until(lambda: re.search(r"/first-admin/\w+/", new.output()))[0])
        page.get_by_role("link", name="Restore a backup").click()
        restore_path = page.evaluate("location.pathname")
        assert not scrolls_sideways(page) and not serious_violations(page)
        upload(page, tmp_path / "letter.pepan", b"a letter")
        expect(page.get_by_role("alert")).to_contain_text("not a backup")
        upload(page, tmp_path / "club.pepan", download)
        expect(page.get_by_text("The club is back")).to_be_visible()
        assert new.visitor().get(restore_path).headers["Location"].startswith("/login/")
        assert new.visitor().get("/restore/guessed/").status_code == 404

        page.get_by_label("Name").fill("Ada")
        page.get_by_label("Password").fill(PASSWORD)
        page.get_by_role("button", name="Sign in").click()
        for words in ("sign in again", "Print them again", "night is paused"):
            expect(page.locator("#personal-bar")).to_contain_text(words)
        pair = [new.visitor(), new.visitor()]
        for name, member in zip(("Anna", "Bert"), pair, strict=True):
            member.post("/login/", username=name, password=PASSWORD)
        assert new.run("result = Match.objects.count()") == 1
        page.goto("/organiser/night/")
        page.get_by_role("button", name="Restart the clocks").click()
        play(pair, live_match(new, 2))
        [after_night] = wait_until(lambda: list(new.data.glob("backups/*-night.zip")))
        assert len(tables_in(after_night)["game.match"]) == 2

        new.member("Joined by mistake")
        new.end_backstage()
        page.goto("/organiser/backup/")
        page.get_by_role("link", name="Restore a backup").click()
        page.on("dialog", lambda dialog: dialog.accept())
        with page.expect_request(lambda request: request.method == "POST") as sent:
            page.get_by_role("button", name="Restore this backup").click()
        page.wait_for_url("**/organiser/")
        assert new.run("result = Player.objects.count()") == 4

        form = sent.value.post_data_json
        del form["csrfmiddlewaretoken"]
        again = member_at(new, page).post(urlsplit(sent.value.url).path, **form)
        assert again.headers.get("Location") == "/organiser/"
        assert not (new.data / "to-restore.zip").exists()
    assert "Traceback" not in new.output()
    devices.forgive("WebSocket", "ERR_", "503")
