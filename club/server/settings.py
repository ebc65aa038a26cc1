"""Django settings. The environment variables are listed in docs/commands.md."""

import os
import secrets
from pathlib import Path
from typing import Any

import dj_database_url
import platformdirs

from club.server.static_files import static_digest

CLUB_PACKAGE = Path(__file__).resolve().parent.parent

DATA_DIR = Path(os.environ.get("PEPAN_DATA") or platformdirs.user_data_dir("pepan-durak", False))
BACKUP_DIR = DATA_DIR / "backups"
DATA_DIR.mkdir(parents=True, exist_ok=True)
if not (DATA_DIR / "secret-key").exists():
    (DATA_DIR / "secret-key").write_text(secrets.token_urlsafe(48))
SECRET_KEY = os.environ.get("PEPAN_SECRET_KEY") or (DATA_DIR / "secret-key").read_text()

DEBUG = False
ALLOWED_HOSTS = ["*"]
# Browsers ignore this header on plain HTTP, and say so in the console.
SECURE_CROSS_ORIGIN_OPENER_POLICY = None

# Tests shorten every wait of the game clocks by this factor.
PEPAN_TIME_SCALE = float(os.environ.get("PEPAN_TIME_SCALE", "1"))
# The same after a restart, so that the process need not wait for its own old lease on the clocks.
PEPAN_PROCESS_NAME = os.environ.get("PEPAN_PROCESS_NAME", "")

INSTALLED_APPS = [
    "club.server",
    "club.demo",
    "club.organiser",
    "club.roster",
    "club.wall",
    "club.nights",
    "club.standings",
    "club.members",
    "club.site",
    "lobby",
    "game.review",
    "game",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
]

MIDDLEWARE = [
    "django.middleware.gzip.GZipMiddleware",
    "django.middleware.security.SecurityMiddleware",
    "club.server.policy.content_security_policy",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "club.site.middleware.club_context",
]

ROOT_URLCONF = "club.server.urls"
ASGI_APPLICATION = "club.server.asgi.application"

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        # A wheel has the templates inside `club`, a checkout beside it.
        "DIRS": [
            CLUB_PACKAGE / "templates"
            if (CLUB_PACKAGE / "templates").is_dir()
            else CLUB_PACKAGE.parent / "templates"
        ],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.template.context_processors.i18n",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "club.site.context.site",
            ]
        },
    }
]

DATABASES: dict[str, Any] = {
    "default": dj_database_url.parse(os.environ["PEPAN_DATABASE_URL"])
    if os.environ.get("PEPAN_DATABASE_URL")
    else {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": DATA_DIR / "club.sqlite3",
        "OPTIONS": {
            "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
            "transaction_mode": "IMMEDIATE",
            "timeout": 5,
        },
    }
}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

CHANNEL_LAYERS: dict[str, Any] = {
    "default": {
        "BACKEND": "channels_redis.pubsub.RedisPubSubChannelLayer",
        "CONFIG": {
            "hosts": [
                {
                    "address": os.environ["PEPAN_REDIS_URL"],
                    "socket_timeout": 10,
                    "max_connections": 20,
                }
            ]
        },
    }
    if os.environ.get("PEPAN_REDIS_URL")
    else {"BACKEND": "channels.layers.InMemoryChannelLayer"}
}

AUTH_USER_MODEL = "members.Player"
PASSWORD_HASHERS = ["club.members.hashing.QueuedArgon2Hasher"]
LOGIN_URL = "/login/"
LOGIN_REDIRECT_URL = "/"
SESSION_COOKIE_AGE = 365 * 24 * 60 * 60

LANGUAGE_CODE = "en"
LANGUAGES = [("en", "English"), ("cs", "Čeština"), ("de", "Deutsch")]
LANGUAGE_COOKIE_AGE = SESSION_COOKIE_AGE
TIME_ZONE = "UTC"  # Pages use the club's own zone: see club.site.middleware.
USE_TZ = True

# The address changes whenever a file does, so browsers may keep every file for good.
STATIC_DIGEST = static_digest()
STATIC_URL = f"/static/{STATIC_DIGEST}/"

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "handlers": {"console": {"class": "logging.StreamHandler"}},
    "root": {"handlers": ["console"], "level": "WARNING"},
}
