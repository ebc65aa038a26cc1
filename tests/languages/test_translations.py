import re

import pytest
from django.utils import translation

from game.engine import parse_card
from game.engine.refusal import REASONS
from game.wording import REFUSALS, refusal_message
from tools.catalogues import (
    DOMAINS,
    LANGUAGES,
    compiled,
    marked_messages,
    po_path,
    stored,
)

PLURAL_FORMS = {"cs": 3, "de": 2}
every_catalogue = pytest.mark.parametrize(
    ("language", "domain"), [(language, domain) for language in LANGUAGES for domain in DOMAINS]
)


@pytest.fixture(scope="module")
def marked():
    return {domain: [m for m in marked_messages(domain) if m.id] for domain in DOMAINS}


def forms(text):
    return [text] if isinstance(text, str) else list(text)


def placeholders(text):
    return sorted(re.findall(r"%\(\w+\)[sd]|%[sd]|</?\w+>", text))


@every_catalogue
def test_every_message_is_translated_with_its_placeholders_and_plurals(marked, language, domain):
    catalogue, faulty = stored(language, domain), []
    for message in marked[domain]:
        entry = catalogue.get(message.id, message.context)
        texts = forms(entry.string) if entry and not entry.fuzzy else []
        wanted = placeholders(forms(message.id)[-1])
        if len(texts) != (PLURAL_FORMS[language] if message.pluralizable else 1) or not all(
            text and placeholders(text) == wanted for text in texts
        ):
            faulty.append(message.id)
    assert len(marked[domain]) > 50
    assert faulty == []


@every_catalogue
def test_the_compiled_catalogue_is_up_to_date(language, domain):
    mo_file = po_path(language, domain).with_suffix(".mo")
    assert mo_file.read_bytes() == compiled(stored(language, domain))


def test_the_server_words_every_refusal_as_the_engine_does():
    for code, reason in REASONS.items():
        assert str(REFUSALS[code]) == reason.format(card="%(card)s", top="%(top)s")


def test_cards_have_each_languages_own_names():
    cards = parse_card("AO"), parse_card("AK")
    with translation.override("cs"):
        assert (
            refusal_message("too_low", *cards)
            == "Žaludový svršek nestačí: navrchu je žaludový král."
        )
    with translation.override("de"):
        assert refusal_message("too_low", *cards) == "Eichel-Ober sticht Eichel-König nicht."


def test_the_browsers_language_reaches_pages_scripts_and_refusals(server, devices):
    czech, other = server.member("Řehoř"), server.member("Jürgen")
    match_id = server.start_match([czech, other])
    page = devices.open(server, czech, locale="cs-CZ")
    page.goto(f"/matches/{match_id}/")
    page.get_by_text("Jste na tahu. Vyneste libovolnou kartu.").first.wait_for()
    plural = "[1, 2, 5].map((n) => ngettext('Take %(count)s card', 'Take %(count)s cards', n))"
    assert [text.split()[-1] for text in page.evaluate(plural)] == ["kartu", "karty", "karet"]
    with other.socket(f"/ws/matches/{match_id}/", **{"Accept-Language": "de-AT"}) as socket:
        socket.next("state")
        assert socket.move("take")["message"] == "Du bist nicht am Zug."
    page.goto("/rules/")
    page.get_by_role("button", name="Deutsch").click()
    page.get_by_role("heading", name="So wird gespielt").wait_for()
