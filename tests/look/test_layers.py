"""What import-linter cannot see: the names in templates."""

import re

import pytest
from babel.messages.pofile import read_po
from django.apps import apps
from django.urls import resolve

from game.runtime import news
from harness.server import ROOT

# From the bottom up. The templates at the top of the folder are the shell, which everyone uses.
LAYERS = ["game", "lobby", "site", "members", "nights", "standings", "results", "server", "wall"]
LAYERS += ["sharing", "roster", "account", "organiser", "admin"]
TEMPLATES = sorted((ROOT / "templates").rglob("*.html"))
SOURCES = (".py", ".html", ".js")
NIGHT = re.compile(r"\b(night|checked in)\b", re.IGNORECASE)
TAG = re.compile(r"{%.*?%}|{{.*?}}")


def layer_of(template):
    return LAYERS.index(template.parent.relative_to(ROOT / "templates").parts[0])


def topics_in(template):
    text = TAG.sub(" ", template.read_text("utf-8"))
    lists = re.findall(r'data-live="([^"]*)"', text)
    return {topic.partition(":")[0] for each in lists for topic in each.split()}


def test_pages_follow_only_topics_that_their_own_app_or_a_lower_one_declares():
    followed = set()
    for template in TEMPLATES:
        for topic in topics_in(template):
            owner = news.declared_topics()[topic].removeprefix("club.")
            assert LAYERS.index(owner) <= layer_of(template), (template, topic)
            followed.add(topic)
    assert followed == news.declared_topics().keys()


def test_a_misspelt_topic_is_not_sent():
    with pytest.raises(LookupError, match="resluts"):
        news.changed("match:1", "resluts")


def test_no_template_includes_one_of_an_app_above_it():
    for template in (each for each in TEMPLATES if each.parent.name != "templates"):
        used = re.findall(r'{% (?:include|extends) "(\w+)/', template.read_text("utf-8"))
        assert all(LAYERS.index(app) <= layer_of(template) for app in used), template


def test_the_game_and_the_lobby_spell_out_no_address_of_the_club():
    folders = [folder / app for app in ("game", "lobby") for folder in (ROOT, ROOT / "templates")]
    files = [path for each in folders for path in each.rglob("*.*") if path.suffix in SOURCES]
    assert files
    for path in files:
        for address in re.findall(r"""["'`](/[a-z/-]+/)["'`?]""", path.read_text("utf-8")):
            assert not resolve(address).func.__module__.startswith("club."), (path, address)


def test_the_game_and_the_lobby_say_nothing_of_a_club_night():
    with (ROOT / "club/site/locale/de/LC_MESSAGES/django.po").open("rb") as catalogue:
        of_nights = [each for each in read_po(catalogue) if NIGHT.search(str(each.id))]
    assert of_nights
    for message in of_nights:
        for file, _ in message.locations:
            assert not re.match("(templates/)?(game|lobby)/", file), (file, message.id)


def test_a_template_spells_out_only_addresses_that_exist_in_an_app_above_it():
    """Other links use a route's name. Those with an id may not, because long lists repeat them."""
    for template in TEMPLATES:
        text = template.read_text("utf-8")
        for address in re.findall(r'(?:href|action|data-src)="(/[\w/.-]*)(?:["?]|{%)', text):
            app = resolve(address).func.__module__.removeprefix("club.").partition(".")[0]
            assert app in LAYERS[layer_of(template) + 1 :], (template, address)


def test_every_slot_is_filled_and_every_filler_has_its_slot():
    text = "".join(template.read_text("utf-8") for template in TEMPLATES)
    filled = {slot for app in apps.get_app_configs() for slot in getattr(app, "slots", ())}
    assert set(re.findall(r'{% slot "(\w+)" %}', text)) == filled


def test_no_line_of_a_template_needs_scrolling_sideways():
    lines = {line for template in TEMPLATES for line in template.read_text("utf-8").splitlines()}
    assert [line for line in lines if len(line) > 120] == []  # The formatter lets some pass.
