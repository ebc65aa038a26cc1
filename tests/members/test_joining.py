import pytest

from club.members.first_admin import first_admin_path
from club.members.models import Player
from club.site.models import Club
from tests.members.people import PASSWORD, device, fresh, join, member, sign_in, signed_in_as, text

pytestmark = [pytest.mark.django_db, pytest.mark.postgresql]


def test_a_name_alone_signs_a_phone_in_for_months():
    phone = device()
    assert join(phone, " Řehoř  Čížek ").url == "/"
    assert signed_in_as(phone).username == "Řehoř Čížek"
    assert not signed_in_as(phone).plays_without_phone
    assert phone.cookies["sessionid"]["max-age"] > 180 * 24 * 3600
    assert join(phone, "Řehoř Čížek").url == "/"  # From a page that Back has brought.


def test_a_password_given_on_joining_signs_in_again():
    phone = device()
    assert join(phone, "Řehoř Čížek", "leafober").url == "/"
    phone.post("/logout/")
    assert signed_in_as(phone) is None
    assert sign_in(phone, "ŘEHOŘ\u00a0čížek", "leafober").url == "/"


def test_a_new_password_is_neither_short_nor_common_but_an_old_one_may_be():
    assert "between 8 and 200" in text(join(device(), "Anna", "leafobe"))
    for common in ("12345678", "Password1"):
        assert "too easy to guess" in text(join(device(), "Anna", common))
    assert not Player.objects.exists()
    Player.objects.create_user("Anna", "1234")
    assert sign_in(device(), "Anna", "1234").url == "/"


@pytest.mark.parametrize("typed", ["Bohumil Riha", "Říha Bohumil"])
def test_a_name_that_is_nearly_a_members_is_asked_about_first(typed):
    member("Bohumil Říha")
    page = text(join(phone := device(), typed, PASSWORD))
    assert "Is this you?" in page and "Yes, I am Bohumil Říha" in page
    assert Player.objects.count() == 1
    join(phone, typed, PASSWORD, new=1)
    assert signed_in_as(phone).username == typed


def test_a_taken_name_offers_signing_in_and_keeps_the_destination():
    member("Anna")
    page = text(join(device(), "ANNA", next="/tables/3/"))
    assert "That name is taken" in page and "No, join as" not in page
    assert "/login/?next=/tables/3/&name=Anna" in page
    assert "/join/?next=/tables/3/" in text(device().get("/login/?next=/tables/3/"))
    assert sign_in(device(), "Anna", next="/tables/3/").url == "/tables/3/"
    assert join(device(), "Bert", next="/tables/3/").url == "/tables/3/"


@pytest.mark.parametrize("target", ["//else.test/", "http://else.test/", "/\\else.test", "/a\nb"])
def test_the_destination_stays_on_this_site(target):
    member("Anna")
    assert sign_in(device(), "Anna", next=target).url == "/"


def test_markup_in_a_name_stays_text():
    phone = device()
    join(phone, '"><script>x</script>')
    for page in (phone.get("/account/"), join(device(), '"><script>x</script>')):
        assert b"<script>x" not in page.content
        assert b"&lt;script&gt;x" in page.content


def test_signing_in_says_what_is_wrong():
    member("Řehoř")
    member("Sam", is_active=False)
    Player.objects.create_user("Listed")
    assert sign_in(device(), "Rehor").url == "/"
    assert "Yes, I am Řehoř" in text(sign_in(device(), "Reh"))
    assert "Type your password" in text(sign_in(device(), "Řehoř", ""))
    assert "Nobody has that name" in text(sign_in(device(), "Zed"))
    assert "password is wrong" in text(sign_in(device(), "Řehoř", "nope"))
    assert "suspended" in text(sign_in(device(), "Sam"))
    assert "has no password" in text(sign_in(device(), "Listed"))


def test_joining_can_be_closed():
    Club.objects.create(pk=1, joining_open=False)
    assert "not taking new members" in text(join(device(), "Anna"))
    assert not Player.objects.exists()


def test_a_club_code_is_needed_once_set():
    Club.objects.create(pk=1, club_code="Žalud")
    assert "Enter the club code" in text(join(device(), "Anna"))
    assert "not the club code" in text(join(device(), "Anna", club_code="list"))
    assert not Player.objects.exists()
    assert join(device(), "Anna", club_code=" žalud").status_code == 302


def test_the_first_admin_link_needs_a_strong_password_and_works_once():
    link, laptop = first_admin_path(), device()
    assert device().get(link[:-2] + "x/").status_code == 404
    for weak in ("abcd", "1234567890123", "password123", "aaaaaaaaaaaa", "Olga Organiser1"):
        assert sign_in(laptop, "Olga Organiser", weak, link).status_code == 200
    assert first_admin_path() == link
    assert sign_in(laptop, "Olga", path=link).url == "/organiser/"
    assert laptop.get("/admin/").status_code == 200
    assert first_admin_path() is None
    assert sign_in(device(), "Second", path=link).status_code == 404


def test_someone_who_has_joined_proves_it_to_become_the_first_admin():
    join(device(), "Olga", "leaf ober")
    olga, link = Player.objects.get(), first_admin_path()
    assert "give its current password" in text(sign_in(device(), "Olga", path=link))
    assert sign_in(device(), "olga", path=link, current_password="leaf ober").status_code == 302
    assert fresh(olga).is_superuser and fresh(olga).check_password(PASSWORD)


def test_being_signed_in_is_proof_enough_and_a_name_alone_is_not():
    phone = device()
    join(phone, "Olga")
    assert "add a password" in text(sign_in(device(), "Olga", path=first_admin_path()))
    sign_in(phone, "Olga", path=first_admin_path())
    assert phone.get("/organiser/").status_code == 200
