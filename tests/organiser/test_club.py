import re

from club.site.models import Club, LoggedAction
from game.matches.info import read_match
from game.matches.lifecycle import abort_match, start_match
from tests.members.people import device, fresh, text


def test_an_announcement_reaches_every_page_as_text(laptop):
    laptop.post("/organiser/", {"announcement": "<b>Pizza</b> is 100% here"})
    assert b"&lt;b&gt;Pizza&lt;/b&gt; is 100% here" in device().get("/join/").content
    assert "Announced: <b>Pizza</b> is 100% here" in text(laptop.get("/organiser/log/"))
    for blank in ("", "  "):
        refusal = laptop.post("/organiser/", {"announcement": blank})
        assert "Write the announcement first." in text(refusal) and "Pizza" in text(refusal)
    laptop.post("/organiser/", {"end": ""})
    assert "Pizza" not in text(device().get("/join/"))


def test_each_changed_setting_is_logged_without_its_secret(laptop, olga):
    form = {"name": "Oak Club", "time_zone": "Europe/Prague", "club_code": "acorn"}
    assert laptop.post("/organiser/settings/", form | {"time_zone": "../x"}).status_code == 200
    laptop.post("/organiser/settings/", form)
    club = Club.load()
    assert (club.name, club.zone.key, club.joining_open) == ("Oak Club", "Europe/Prague", False)
    assert {str(action) for action in LoggedAction.objects.filter(actor=olga)} == {
        "Named the club Oak Club.",
        "Set the time zone to Europe/Prague.",
        "Closed joining.",
        "Switched known cards off.",
        "Set the club code.",
    }


def test_known_cards_follow_the_setting_at_the_deal_and_practice_always_has_them(
    laptop, olga, anna, bert
):
    def shown(match):
        return read_match(match.pk, None)[0].known_cards

    running = start_match([anna.pk, bert.pk])
    laptop.post("/organiser/settings/", {"name": "Memory Club"})
    assert shown(running)
    abort_match(running.pk, "admin")
    assert not shown(start_match([anna.pk, bert.pk], rated=False))
    assert shown(start_match([olga.pk, "easy"]))


def test_pausing_and_restarting_all_clocks(laptop, anna, bert):
    match = start_match([anna.pk, bert.pk])
    assert "All clocks are paused" in text(laptop.post("/organiser/clocks/pause/", follow=True))
    assert fresh(match).paused
    laptop.post("/organiser/clocks/restart/")
    assert not fresh(match).paused


def test_every_link_on_the_organisers_page_opens(laptop):
    main = text(laptop.get("/organiser/")).split("<main")[1].split("</main>")[0]
    links = set(re.findall(r'<a [^>]*href="(/[^"]*)"', main))
    assert {"/organiser/roster/", "/poster/", "/organiser/technical/"} <= links
    assert [link for link in links if laptop.get(link, follow=True).status_code != 200] == []
