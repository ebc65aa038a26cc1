"""The one-page guide that lies beside the launcher, in all of the club's languages."""

import django
from django.conf import settings
from django.template import Context, Engine

from club import __version__
from club.installation import ROOT
from tools.package.targets import Target

NAME = "Guide - Navod - Anleitung.html"  # Not every unpacker keeps an accent.


def render(target: Target) -> str:
    if not settings.configured:  # Not the club's settings, which open a data folder.
        settings.configure(LOCALE_PATHS=[ROOT / "club" / "site" / "locale"])
        django.setup()
    engine = Engine(dirs=[ROOT / "templates"], libraries={"i18n": "django.templatetags.i18n"})
    context = {
        "languages": ("en", "cs", "de"),
        "windows": target.is_windows,
        "launcher": target.launcher.rpartition(".")[0],
        "version": __version__,
    }
    return engine.get_template("server/guide.html").render(Context(context))
