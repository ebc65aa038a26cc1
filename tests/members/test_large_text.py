"""Large cards and text follow the member."""

from tests.members.people import device, member, text

MARK = 'class="large-text"'


def test_the_choice_shows_on_each_of_the_members_devices_and_not_on_the_wall(db):
    anna = member("Anna")
    phone, tablet = device(anna), device(anna)
    assert MARK not in text(tablet.get("/rules/"))
    answer = phone.post("/account/large-text/", {"large_text": "true"}, follow=True)
    assert "Use the usual size" in text(answer)
    assert MARK in text(tablet.get("/rules/"))
    assert tablet.get("/account/data.json").json()["large_text"] is True
    assert MARK not in text(tablet.get("/tv/"))
    assert MARK not in text(device(member("Bert")).get("/rules/"))
    phone.post("/account/large-text/", {"large_text": "false"})
    assert MARK not in text(tablet.get("/rules/"))


def test_a_visitor_is_asked_to_sign_in(db):
    assert device().post("/account/large-text/", {"large_text": "true"}).url.startswith("/login/")
