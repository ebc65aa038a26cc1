import re
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from club.members.codes import code_path
from club.members.models import Player
from club.site.models import LoggedAction
from game.matches.lifecycle import start_match
from tests.members.people import (
    ADMIN,
    PASSWORD,
    STEWARD,
    device,
    fresh,
    let_in,
    member,
    sign_in,
    signed_in_as,
    text,
    without_password,
)
from tests.standings.results import enter


def act(client, player, action, **fields):
    return client.post(f"/organiser/players/{player.pk}/{action}/", fields, follow=True)


def stored(player):
    return Player.objects.filter(pk=player.pk).values().get()


def link_in(output):
    return f"/code/{re.search(r'[0-9]+-[0-9A-Z]{4}-[0-9A-Z]{4}', output)[0]}/"


@pytest.mark.parametrize("path", ["/organiser/players/", "/admin/members/player/"])
def test_search_ignores_case_and_accents_in_any_script(laptop, path):
    names = {"čÍŽ řeh": "Řehoř Čížek", "иВа": "Иван", "jurg": "Jürgen", "%": "100%"}
    for name in names.values():
        member(name)
    for typed, wanted in names.items():
        page = text(laptop.get(path, {"q": typed}))
        assert [name for name in names.values() if f">{name}<" in page] == [wanted]


def test_every_change_goes_through_the_clubs_rules_and_log(laptop, olga):
    assert "taken" in text(laptop.post("/organiser/players/", {"username": "OLGA"}))
    laptop.post("/organiser/players/", {"username": "Ana"})
    ana = Player.objects.named("Ana")
    for name, refusal in (("A\u200b", "invisible"), ("OLGA", "taken"), ("A" * 31, "at most 30")):
        assert refusal in text(laptop.post(f"/organiser/players/{ana.pk}/", {"username": name}))
    laptop.post(f"/organiser/players/{ana.pk}/", {"username": "Anna"})
    assert "cannot have a role" in text(act(laptop, ana, "role", role="steward"))
    device().post(code_path(ana), {"password": PASSWORD})
    act(laptop, ana, "role", role="steward")
    for action in ("suspend", "restore"):
        laptop.post("/organiser/players/ticked/", {"do": action, "player": ana.pk})
    assert sign_in(device(), "anna").status_code == 302
    assert [str(each) for each in LoggedAction.objects.filter(actor=olga).order_by("pk")] == [
        "Added Anna.",
        "Renamed Ana to Anna.",
        "Made Anna a steward.",
        "Suspended Anna.",
        "Restored Anna.",
    ]


def test_suspending_resigns_the_seat_and_the_match_goes_on(laptop, anna, bert):
    match, phone = start_match([anna.pk, bert.pk, member("Cyril").pk]), device(anna)
    act(laptop, anna, "suspend")
    assert signed_in_as(phone) is None
    assert fresh(match).is_live
    assert [seat.place for seat in match.seats.all()] == [3, None, None]
    act(laptop, anna, "restore")
    assert fresh(anna).is_active


def test_an_admin_helps_a_locked_out_steward_with_a_code(laptop, anna):
    assert "Members need no code" in text(act(laptop, anna, "code"))
    act(laptop, anna, "role", role="steward")
    lost_phone, phone = device(anna), device()
    page = text(act(laptop, anna, "code"))
    code = re.search(r'<svg [^>]*class="qr".*?</svg>', page)[0]
    assert 'role="img" aria-label="QR code of the one-time link"' in code
    assert "style" not in code  # The content security policy would drop it.
    other_admin = device(member("Otto", **ADMIN))
    assert "no longer valid" in text(other_admin.get(f"/organiser/players/{anna.pk}/code/"))
    phone.post(link_in(page), {"password": "bells over leaves"})
    assert (signed_in_as(phone), signed_in_as(lost_phone)) == (anna, None)


def test_a_command_lets_a_locked_out_admin_back_in(olga):
    output, phone = StringIO(), device()
    call_command("reset_password", "OLGA", stdout=output)
    assert "at least 10" in text(phone.post(link_in(output.getvalue()), {"password": "wxyz"}))
    phone.post(link_in(output.getvalue()), {"password": "bells over leaves"})
    assert phone.get("/organiser/").status_code == 200
    assert "A command on the laptop" in text(phone.get("/organiser/log/"))
    with pytest.raises(CommandError, match="The admins are: Olga"):
        call_command("reset_password", "Olgo")


def test_an_admin_cannot_touch_an_opponent_in_a_live_match(laptop, olga, anna, bert):
    start_match([olga.pk, anna.pk])
    before = stored(anna)
    for answer in (
        *(act(laptop, anna, each) for each in ("code", "suspend", "remove")),
        laptop.post(
            "/organiser/players/ticked/", {"do": "suspend", "player": anna.pk}, follow=True
        ),
    ):
        assert "your opponent in a live match" in text(answer)
    for kept, removed in ((anna, bert), (bert, anna)):
        assert "in a live match" in text(laptop.post(f"/organiser/merge/{kept.pk}/{removed.pk}/"))
    assert stored(anna) == before
    assert not LoggedAction.objects.exists()
    act(device(member("Otto", **ADMIN)), anna, "suspend")
    assert not fresh(anna).is_active


def test_the_last_admin_stays(laptop, olga, anna):
    before = stored(olga)
    assert "needs an admin" in text(act(laptop, olga, "role", role="steward"))
    act(laptop, olga, "suspend")
    act(laptop, olga, "remove")
    laptop.post(f"/organiser/merge/{anna.pk}/{olga.pk}/")
    laptop.post("/organiser/players/ticked/", {"do": "suspend", "player": olga.pk})
    assert stored(olga) == before
    act(laptop, anna, "role", role="admin")
    act(laptop, olga, "role", role="member")
    assert list(Player.objects.admins()) == [anna]


def test_a_steward_helps_members_but_cannot_manage_admins(olga, anna):
    stew = member("Stew", **STEWARD)
    phone, before = device(stew), stored(olga)
    phone.post(f"/organiser/players/{olga.pk}/", {"username": "Nobody"})
    for action in ("code", "role", "suspend", "remove"):
        for player in (olga, stew, anna):
            assert act(phone, player, action, role="admin").status_code == 403
    assert stored(olga) == before
    for path in ("/organiser/settings/", "/organiser/log/", "/admin/members/player/"):
        assert phone.get(path, follow=True).status_code == 403
    assert signed_in_as(let_in(anna, stew)) == anna


def test_an_earlier_code_dies_with_a_promotion(laptop, anna):
    call_command("reset_password", "Anna", stdout=(output := StringIO()))
    act(laptop, anna, "role", role="admin")
    assert device().get(link_in(output.getvalue())).status_code == 302


@pytest.mark.parametrize("doubt", ["no password", "let in", "let in, and chose the password"])
def test_a_role_goes_only_to_whoever_scans_the_admins_code(laptop, olga, doubt):
    anna = without_password("Anna") if doubt == "no password" else member("Anna")
    other = device(anna) if doubt == "no password" else let_in(anna, olga)
    if doubt.endswith("the password"):
        other.post("/account/password/", {"password": "known to another"})
    link, phone = link_in(text(act(laptop, anna, "role", role="admin"))), device()
    assert other.get("/organiser/").status_code == 403
    assert "at least 10" in text(phone.post(link, {"password": "leaf ober"}))
    phone.post(link, {"password": "bells over leaves"})
    assert phone.get("/organiser/log/").status_code == 200
    assert signed_in_as(other) is None


@pytest.mark.parametrize("then", ["taken back", "admin demoted", "dealt in together"])
def test_a_code_brings_no_role_that_its_admin_could_not_give_now(laptop, olga, then):
    anna = without_password("Anna")
    link = link_in(text(act(laptop, anna, "role", role="steward")))
    if then == "taken back":
        act(laptop, anna, "role", role="member")
    elif then == "admin demoted":
        act(device(member("Otto", **ADMIN)), olga, "role", role="steward")
    else:
        start_match([olga.pk, anna.pk])
        assert "your opponent" in text(act(laptop, anna, "role", role="admin"))
    assert device().post(link, {"password": PASSWORD}).url == "/code/"
    assert not fresh(anna).is_staff


def test_members_and_visitors_get_nowhere(anna):
    for path in ("/organiser/", "/organiser/players/", "/organiser/result/", "/admin/"):
        assert device(anna).get(path, follow=True).status_code == 403
        assert device().get(path, follow=True).redirect_chain[-1][0].startswith("/login/?next=")


def test_removing_keeps_everyone_elses_history(laptop, anna, bert):
    match = enter([anna, bert], [1, 2])
    act(laptop, anna, "remove")
    assert [seat.name for seat in match.seats.all()] == [f"Anonymous {anna.pk}", "Bert"]
    assert "erased" in text(act(laptop, anna, "restore"))
    assert not fresh(anna).is_active


def test_the_other_account_of_a_merge_is_named_on_the_players_page(laptop, anna, bert):
    path = f"/organiser/players/{anna.pk}/merge/"
    assert laptop.get(path, {"other": "bert"}).url == f"/organiser/merge/{anna.pk}/{bert.pk}/"
    assert "Nobody has that name" in laptop.get(path, {"other": "\0Nobody"}, follow=True).text
    assert "two different" in laptop.get(path, {"other": "Anna"}, follow=True).text
