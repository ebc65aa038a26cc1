import pytest

from club.members.likeness import Likeness, namesakes
from club.members.models import Player
from club.organiser import player_actions
from club.results import identity
from club.results.merging import Merge
from club.site.models import LoggedAction
from tests.standings.results import agreeing

pytestmark = [pytest.mark.django_db, pytest.mark.postgresql]

SAME, EARLIER, NEAR = Likeness
member = Player.objects.create_user


def found(name):
    return [(each.player.username, each.likeness) for each in namesakes([name])[name]]


@pytest.mark.parametrize(
    ("theirs", "same", "near", "others"),
    [
        (
            "Jiří Novák",
            ["JIŘÍ  novák"],
            ["Jiri Novak", "Novák Jiří", "Novak, Jiri", "Jiøí Novák"],
            ["Jiří", "Jiří Nováček", "Jiří Novák 2", ""],
        ),
        ("Jan Èech", [], ["Jan Čech"], ["Jan Cech"]),
        ("Jörg Müller", [], ["Joerg Mueller", "Muller Jorg"], ["Jörg Miller"]),
        ("Joerg Weiss", [], ["Jörg Weiß"], []),
        ("Ann-Kay O'Neil", ["Ann–Kay O’Neil"], ["Annkay O Neil", "ONeil Ann Kay"], []),
        ("Иван Петров", [], ["Петров Иван"], ["Иван Петрук"]),
        ("---", ["---"], [], ["...", ""]),
    ],
)
def test_how_a_name_fits_a_member(theirs, same, near, others):
    member(theirs)
    assert [found(name) for name in same] == [[(theirs, SAME)]] * len(same)
    assert [found(name) for name in near] == [[(theirs, NEAR)]] * len(near)
    assert [found(name) for name in others] == [[]] * len(others)


def test_earlier_names_follow_renames_and_merges_until_the_member_is_erased():
    olga, kept, twin = Player.objects.create_superuser("Olga"), member("Josef Malý"), member("Joe")
    player_actions.rename(olga, kept, "Pepa")
    player_actions.rename(olga, twin, "Pepík")
    agreeing(Merge(kept, twin), olga)
    assert found("josef malý") == found("Joe") == found("Pepík") == [("Pepa", EARLIER)]
    assert found("Maly Josef") == [("Pepa", NEAR)]
    identity.erase(kept)
    gone = ["Josef Malý", "Joe", "Pepík", "Pepa", "…", kept.username]
    assert namesakes(gone) == {name: [] for name in gone}


def test_a_name_that_a_member_changed_themselves_is_an_earlier_name(client):
    client.force_login(josef := member("Josef Malý"))
    client.post("/account/", {"username": "Pepa"})
    assert found("Josef Malý") == [("Pepa", EARLIER)]
    identity.erase(josef)
    assert [str(each) for each in LoggedAction.objects.all()] == ["Changed their name from … to …."]


def test_each_member_is_given_once_and_the_closest_first():
    olga, renamed = Player.objects.create_superuser("Olga"), member("Eva Malá")
    player_actions.rename(olga, renamed, "Malá Eva")
    member("Eva Mala", is_active=False)
    member("Eva Malá")
    assert found("Eva Malá") == [("Eva Malá", SAME), ("Malá Eva", EARLIER), ("Eva Mala", NEAR)]


def test_a_batch_takes_three_queries(django_assert_num_queries):
    Player.objects.bulk_create(Player(username=f"Eva {number}") for number in range(100))
    with django_assert_num_queries(3):
        batch = namesakes(f"{number} Eva" for number in range(100))
        assert [each.player.username for [each] in batch.values()][42] == "Eva 42"
