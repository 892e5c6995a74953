"""All settings. What a host may change comes from the environment; docs/hosting.md lists it."""

import os
from contextlib import suppress
from pathlib import Path
from typing import Any

import environ
from django.core.exceptions import ImproperlyConfigured

from rules.engine.values import MAX_BYTES
from shipyard.data_folder import data_folder, sqlite_file, stored_secret_key

env = environ.Env()

_PACKAGE = Path(__file__).resolve().parent
# A wheel carries templates/ and static/ inside the package; a checkout has them beside it.
_ASSETS = _PACKAGE if (_PACKAGE / "templates").is_dir() else _PACKAGE.parent
# Set by `shipyard serve`, and by nothing else.
_SERVING = env.bool("SHIPYARD_SERVING", False)

DATA_DIR = data_folder()
try:
    DATA_DIR.mkdir(mode=0o700, parents=True, exist_ok=True)
    # Not env.str(), which takes a value that starts with $ for another variable's name.
    SECRET_KEY = os.environ.get("SHIPYARD_SECRET_KEY") or stored_secret_key()
except OSError as failure:
    raise ImproperlyConfigured(f"Can't use the data folder: {failure}. SHIPYARD_DATA_DIR chooses another.") from None

DEBUG = env.bool("SHIPYARD_DEBUG", False)
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]", *map(str.strip, env.list("SHIPYARD_ALLOWED_HOSTS", default=[]))]
BEHIND_PROXY = env.bool("SHIPYARD_HTTPS_PROXY", False)
if BEHIND_PROXY:
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SECURE_SSL_REDIRECT = True
    # A container's health check comes from inside, over plain HTTP.
    SECURE_REDIRECT_EXEMPT = ["^healthz$"]
    SECURE_HSTS_SECONDS = 365 * 24 * 60 * 60
    # HSTS for subdomains, and preloading, would bind other sites on the host's domain. The proxy can add them.
    SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]


def _whole_number(name: str, default: int) -> int:
    text = os.environ.get(name) or str(default)
    if not text.isdecimal() or not int(text):
        raise ImproperlyConfigured(f"{name} must be a whole number, 1 or more.")
    return int(text)


RATE_FACTOR = _whole_number("SHIPYARD_RATE_FACTOR", 1)
MOST_SHIPS = _whole_number("SHIPYARD_MOST_SHIPS", 10_000)
CAP_FACTOR = _whole_number("SHIPYARD_CAP_FACTOR", 1)

INSTALLED_APPS = [
    "shipyard.admin_config.ShipyardAdminConfig",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "crispy_forms",
    "crispy_bootstrap5",
    "django_htmx",
    "shipyard.accounts",
    "shipyard.limits",
    "shipyard.maintenance",
    "rules",
    "rules.d6",
    "rules.modular",
    "rules.exalted",
    "designs",
]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "shipyard.headers.headers_middleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "shipyard.accounts.sessions.renewal_middleware",
    "django.middleware.common.CommonMiddleware",
    # Before the CSRF check, which would read the upload first.
    "shipyard.limits.uploads.UploadLimitsMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "shipyard.limits.middleware.RateLimitMiddleware",
    "designs.common.refusals.RefusalMiddleware",
]
ROOT_URLCONF = "shipyard.urls"
WSGI_APPLICATION = "shipyard.wsgi.application"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [_ASSETS / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
        },
    },
]
CRISPY_TEMPLATE_PACK = CRISPY_ALLOWED_TEMPLATE_PACKS = "bootstrap5"
CRISPY_FAIL_SILENTLY = False


def _database_at(url: str) -> dict[str, Any]:
    with suppress(ValueError):
        if url.startswith(("postgres://", "postgresql://")) and (database := env.db_url_config(url)).get("NAME"):
            return dict(database)
    # The URL is left out, because it may hold a password.
    raise ImproperlyConfigured(
        "DATABASE_URL must look like postgres://USER:PASSWORD@HOST:PORT/NAME, with any of % / ? # @ [ ] in the "
        "password percent-encoded. Unset it to use SQLite."
    )


if _url := os.environ.get("DATABASE_URL"):
    _database = _database_at(_url)
    _database["OPTIONS"] = {"connect_timeout": 5, **_database.get("OPTIONS", {})}
    # Commands go without the pool, which reports any failure to connect as a time-out.
    if _SERVING:
        # Without reconnect_timeout its retries back off to minutes, and the site stays down after the database is up.
        _database["OPTIONS"]["pool"] = {"min_size": 1, "max_size": 8, "timeout": 5, "reconnect_timeout": 5}
        _database["CONN_HEALTH_CHECKS"] = True
else:
    _database = {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": sqlite_file(),
        "CONN_MAX_AGE": None,
        "OPTIONS": {
            # IMMEDIATE makes writers queue, where the default fails one of them at once.
            "transaction_mode": "IMMEDIATE",
            "timeout": 20,
            "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=NORMAL",
        },
    }
DATABASES = {"default": _database}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

AUTH_USER_MODEL = "accounts.User"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("UserAttributeSimilarity", "MinimumLength", "CommonPassword", "NumericPassword")
]
LOGIN_URL = "sign-in"
LOGIN_REDIRECT_URL = "my-ships"
LOGOUT_REDIRECT_URL = "home"
SESSION_COOKIE_AGE = 365 * 24 * 60 * 60


def _mail_server_at(url: str) -> dict[str, Any]:
    if "*" in ALLOWED_HOSTS:
        # A reset link is made from the request's Host, which anyone could otherwise point at a site of their own.
        raise ImproperlyConfigured("SHIPYARD_EMAIL_URL needs SHIPYARD_ALLOWED_HOSTS, to name the site in its links.")
    ports = {"smtp": 25, "smtp+tls": 587, "smtp+ssl": 465}
    with suppress(ValueError):
        if (port := ports.get(url.partition("://")[0])) and (server := env.email_url_config(url))["EMAIL_HOST"]:
            return {**server, "EMAIL_PORT": server["EMAIL_PORT"] or port}
    raise ImproperlyConfigured(
        "SHIPYARD_EMAIL_URL must look like smtp+tls://USER:PASSWORD@HOST:PORT (or smtp+ssl, or smtp), with any of "
        "% / ? # @ [ ] in the user and password percent-encoded. Unset it to send no mail."
    )


_mail_url = os.environ.get("SHIPYARD_EMAIL_URL", "")
SENDS_MAIL = bool(_mail_url)
if SENDS_MAIL:
    _mail = _mail_server_at(_mail_url)
    EMAIL_HOST = _mail["EMAIL_HOST"]
    EMAIL_PORT = _mail["EMAIL_PORT"]
    EMAIL_TIMEOUT = 10
    EMAIL_HOST_USER = _mail["EMAIL_HOST_USER"] or ""
    EMAIL_HOST_PASSWORD = _mail["EMAIL_HOST_PASSWORD"] or ""
    EMAIL_USE_TLS = _mail.get("EMAIL_USE_TLS", False)
    EMAIL_USE_SSL = _mail.get("EMAIL_USE_SSL", False)
    _own_address = EMAIL_HOST_USER if "@" in EMAIL_HOST_USER else f"shipyard@{EMAIL_HOST}"
    DEFAULT_FROM_EMAIL = os.environ.get("SHIPYARD_EMAIL_FROM") or _own_address

DATA_UPLOAD_MAX_MEMORY_SIZE = MAX_BYTES
DATA_UPLOAD_MAX_NUMBER_FILES = 1000
MAX_UPLOAD_BYTES = 25 * MAX_BYTES
MAX_PORTRAIT_BYTES = 10 * MAX_BYTES
# The files, with room for the form's other fields and each file's headers.
MAX_MULTIPART_BYTES = MAX_UPLOAD_BYTES + 2 * MAX_BYTES
# All in memory, since a temporary file for each of a thousand would pass the limit on open files.
FILE_UPLOAD_MAX_MEMORY_SIZE = MAX_MULTIPART_BYTES
# Two hundred weapons and as many custom parts pass Django's default of 1,000 fields.
DATA_UPLOAD_MAX_NUMBER_FIELDS = 5000

STATIC_URL = "/static/"
STATICFILES_DIRS = [_ASSETS / "static"]
STATIC_ROOT = DATA_DIR / "static"
# `shipyard serve` collects hashed, compressed copies. Anything else serves the files from static/.
if _SERVING:
    STORAGES = {
        "default": {"BACKEND": "django.core.files.storage.FileSystemStorage"},
        "staticfiles": {"BACKEND": "shipyard.static_files.HashedStaticFiles"},
    }
else:
    WHITENOISE_USE_FINDERS = WHITENOISE_AUTOREFRESH = True
    WHITENOISE_MAX_AGE = 0

USE_I18N = False
TIME_ZONE = "UTC"

# With debug off, Django's default sends errors to e-mail alone.
LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "handlers": {"console": {"class": "logging.StreamHandler"}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {
        "django": {"handlers": [], "level": "ERROR"},
        "django.server": {"handlers": ["console"], "level": "INFO", "propagate": False},
    },
}
