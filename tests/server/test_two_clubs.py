"""Two clubs on two ports of one host, which share a browser's cookies."""

import pytest

from harness.server import ClubServer


@pytest.fixture(scope="module")
def demo(tmp_path_factory):
    with ClubServer(tmp_path_factory.mktemp("demo")) as running:
        yield running


def is_signed_in(browser, club):
    return browser.get(f"{club.url}/account/").status_code == 200


def test_a_sign_in_from_before_survives_all_that_is_done_in_the_other_club(server, demo):
    browser = server.member("Anna")  # With the plain cookie alone.
    assert not is_signed_in(browser, demo)
    browser.post(f"{demo.url}/join/", username="Anna", password="acorn ace", form_mark="a")
    assert is_signed_in(browser, demo) and is_signed_in(browser, server)
    browser.post(f"{demo.url}/logout/")
    assert not is_signed_in(browser, demo) and is_signed_in(browser, server)
    browser.post("/logout/")
    assert "sessionid" not in browser.http.cookies


def test_each_clubs_sockets_know_their_own_player_and_programs_get_the_plain_cookie(server, demo):
    browser = server.visitor()
    for club in (server, demo):
        browser.post(f"{club.url}/join/", username="Bert", password="acorn ace", form_mark="b")
    assert browser.http.cookies["sessionid"] == browser.http.cookies[f"sessionid_{server.port}"]
    for club in (server, demo):
        browser.post(f"{club.url}/practice/")
        browser.url = club.url
        with browser.open_match(1) as socket:
            assert socket.state["seat"] is not None
    browser.post("/logout/")
    assert is_signed_in(browser, demo) and not is_signed_in(browser, server)


def test_a_program_whose_sign_in_has_ended_gets_a_new_plain_cookie(client, db):
    client.cookies["sessionid"] = "ended" * 6
    answer = client.post("/join/", {"username": "Cyril", "password": "acorn ace"})
    assert answer.cookies["sessionid"].value == answer.cookies["sessionid_"].value
