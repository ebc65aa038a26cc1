"""Django settings. The environment variables are listed in docs/commands.md."""

import os

from club import __version__
from club.installation import IN_CHECKOUT, ROOT
from club.server.data_folder import open_data_folder, stored_secret_key
from club.server.services import database_settings, layer_settings, redis_in_use
from club.server.web.static_files import static_digest
from club.server.zone import laptop_zone

DATA_DIR = open_data_folder()
BACKUP_DIR = DATA_DIR / "backups"
SECRET_KEY = os.environ.get("PEPAN_SECRET_KEY") or stored_secret_key(DATA_DIR)

DEBUG = False
ALLOWED_HOSTS = ["*"]  # The address changes with the network: club.server.web.guard checks it.
# Browsers ignore this header on plain HTTP, and say so in the console.
SECURE_CROSS_ORIGIN_OPENER_POLICY = None

# The soak shortens every wait of the game clocks by this factor.
PEPAN_TIME_SCALE = float(os.environ.get("PEPAN_TIME_SCALE", "1"))
# The same after a restart, so that the process need not wait for its own old lease on the clocks.
PEPAN_PROCESS_NAME = os.environ.get("PEPAN_PROCESS_NAME", "")
PEPAN_IDLE_REVIEWS = os.environ.get("PEPAN_IDLE_REVIEWS") != "0"

INSTALLED_APPS = [
    "club.organiser",
    "club.account",
    "club.roster",
    "club.sharing",
    "club.wall",
    "club.server",
    "club.results",
    "club.standings",
    "club.nights",
    "club.members",
    "club.site",
    "lobby",
    "game.review",
    "game",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
]

MIDDLEWARE = [
    "django.middleware.gzip.GZipMiddleware",
    "django.middleware.security.SecurityMiddleware",
    "club.server.web.policy.content_security_policy",
    "django.middleware.locale.LocaleMiddleware",
    "club.server.web.repeats.act_once",
    "club.server.web.session_cookie.SessionsByPort",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "club.members.sessions.renew_by_use",
    "django.contrib.messages.middleware.MessageMiddleware",
    "club.site.middleware.club_context",
    "club.site.middleware.lead_back_to_forms",
    "club.server.addresses.offer_to_pages",
    "club.server.web.admission.turn_newcomers_away",
    "club.server.web.failures.ImpossibleValues",
]

ROOT_URLCONF = "club.urls"
ASGI_APPLICATION = "club.server.asgi.application"

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        # A wheel has the templates inside `club`, a checkout beside it.
        "DIRS": [ROOT / "templates" if IN_CHECKOUT else ROOT / "club" / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "builtins": ["game.templatetags.slots", "club.site.templatetags.form_mark"],
            "context_processors": [
                "django.template.context_processors.request",
                "django.template.context_processors.i18n",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "club.site.context.site",
            ],
        },
    }
]

DATABASES = {"default": database_settings(DATA_DIR)}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

CHANNEL_LAYERS = {"default": layer_settings(redis_in_use(DATA_DIR), DATABASES["default"])}

# The largest roster; club.server.daphne.http_limits has the other limits on a body.
# Uploads stay in memory, so they also work when the disk is full.
DATA_UPLOAD_MAX_MEMORY_SIZE = FILE_UPLOAD_MAX_MEMORY_SIZE = 5 * 1024 * 1024

AUTH_USER_MODEL = "members.Player"
PASSWORD_HASHERS = ["club.members.hashing.QueuedArgon2Hasher"]
LOGIN_URL = "/login/"
JOIN_URL = "/join/"  # Where the lobby sends a visitor who wants to play.
LOGIN_REDIRECT_URL = "/"
SESSION_COOKIE_AGE = 365 * 24 * 60 * 60

LANGUAGE_CODE = "en"
LANGUAGES = [("en", "English"), ("cs", "Čeština"), ("de", "Deutsch")]
LANGUAGE_COOKIE_AGE = SESSION_COOKIE_AGE
FORMAT_MODULE_PATH = "club.site.formats"
TIME_ZONE = laptop_zone()  # Unless the club has chosen one: see Club.zone.
USE_TZ = True

# The address changes whenever a file does, so browsers may keep every file for good.
STATIC_DIGEST = static_digest()
STATIC_URL = f"/static/{STATIC_DIGEST}/"
RELEASE = f"{__version__}-{STATIC_DIGEST}"  # An open page that has another one reloads itself.

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "filters": {"brief": {"()": "club.server.logs.BriefWhenExpected"}},
    "handlers": {
        "console": {"class": "logging.StreamHandler", "level": "WARNING", "filters": ["brief"]}
    },
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {
        "club": {"level": "INFO"},
        "game": {"level": "INFO"},
        # It logs a traceback a second while Redis is down; game.runtime.bus logs one line.
        "channels_redis": {"level": "CRITICAL"},
        # Not every 404, whose path may hold a mistyped one-time code.
        "django": {"handlers": [], "level": "ERROR"},
    },
}
