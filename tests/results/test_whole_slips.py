"""The steward's grid for all of a table's deals."""

import pytest

from club.nights.models import Disagreement
from game.models import Match
from tests.nights.evening import Evening, browser_of, seated
from tests.support.forms import shown_fields

pytestmark = pytest.mark.usefixtures("club_process")


@pytest.fixture
def evening():
    return Evening(6, real_cards=True, table_size=3, automatic=False).start()


def path_of(table):
    return f"/nights/tables/{table.pk}/slip/"


def filled(evening, table, *deals):
    """The page as it stands, with each deal's places typed in the order of the chairs."""
    fields = shown_fields(evening.client.get(path_of(table)).text)
    for number, deal in enumerate(deals, 1):
        fields |= {f"deal_{number}_{p}": key for p, key in zip(seated(table), deal, strict=False)}
    return fields


def points(evening, table):
    return [evening.points()[player] for player in seated(table)]


def test_one_form_stores_every_deal_and_leads_to_the_next_table(evening):
    first, second = evening.open_tables()
    saved = evening.client.post(path_of(first), filled(evening, first, "123", "213", "113"))
    assert saved.url == path_of(second)
    assert points(evening, first) == [9, 9, 0]
    fields = filled(evening, second, "123", "321") | {"is_all": "on"}
    assert evening.client.post(path_of(second), fields).url == "/organiser/night/"
    assert not evening.open_tables() and points(evening, second) == [6, 6, 6]
    assert browser_of(None).post(path_of(first), fields).status_code in (302, 403)


@pytest.mark.parametrize(
    ("deals", "said"),
    [
        (("123", "1x3"), "is not a place"),
        (("123", "100"), "only one place"),
        (("123", "", "321"), ""),
    ],
)
def test_a_bad_slip_stores_nothing_and_keeps_what_was_typed(evening, deals, said):
    table = evening.open_tables()[0]
    page = evening.post(path_of(table), fields := filled(evening, table, *deals))
    assert said in page and not Match.objects.exists()
    typed = {name: key for name, key in fields.items() if name.startswith("deal_")}
    assert typed.items() <= shown_fields(page).items()


def test_a_changed_cell_corrects_its_deal_and_a_repeat_does_nothing(evening):
    table = evening.open_tables()[0]
    for _ in range(2):
        evening.post(path_of(table), filled(evening, table, "123", "123", "123"))
    evening.post(path_of(table), filled(evening, table, "", "321"))
    assert points(evening, table) == [8, 6, 4]
    assert Match.objects.count() == 3 and not Disagreement.objects.exists()


def test_a_deal_that_the_table_entered_meanwhile_is_not_overwritten(evening):
    table = evening.open_tables()[0]
    fields, (a, b, c) = filled(evening, table, "123", "123", "123"), seated(table)
    evening.enter(table, 1, [a, b, c], by=a)
    evening.enter(table, 2, [c, b, a], by=a)
    evening.post(path_of(table), fields)
    assert points(evening, table) == [8, 6, 4] and Disagreement.objects.count() == 1


def test_enter_on_an_empty_slip_closes_no_table_unasked(evening):
    first, second = evening.open_tables()
    said = evening.post(path_of(first), filled(evening, first))
    assert "Nothing was changed. Not every deal has been typed for: Table 1." in said
    asked = evening.client.post(path_of(first), filled(evening, first) | {"is_all": "on"})
    assert "Table 1 would be closed" in asked.text and evening.open_tables() == [first, second]


def test_a_saved_deal_is_not_emptied_and_one_undone_meanwhile_is_entered(evening):
    table = evening.open_tables()[0]
    evening.post(path_of(table), filled(evening, table, "123"))
    assert "cannot be left empty" in evening.post(path_of(table), filled(evening, table, "000"))
    fields = filled(evening, table, "", "123", "123")
    evening.post(f"/nights/tables/{table.pk}/undo/", {"match": table.deals.get().match_id})
    evening.post(path_of(table), fields)
    assert points(evening, table) == [12, 6, 0]


def test_a_slip_for_a_table_that_has_turned_to_phones_is_refused_and_kept(evening):
    table = evening.open_tables()[0]
    fields = filled(evening, table, "123")
    evening.tap("cards", table=table.pk, real_cards=0)
    page = evening.post(path_of(table), fields)
    assert "plays on phones" in page and shown_fields(page)[f"deal_1_{seated(table)[2]}"] == "3"


def test_giving_up_a_missing_slip_says_that_it_costs_everyone_the_round(evening):
    first, second = evening.open_tables()
    evening.post(path_of(first), filled(evening, first, "123", "123", "123"))
    evening.tap("end")
    asked = evening.client.post(f"/organiser/night/{evening.id}/close-table/", {"table": second.pk})
    assert "Round 1 will not count for the night." in asked.text
