"""The apps, pages and languages of the site."""

from pathlib import Path

from ginrummy import environment

_package = Path(__file__).resolve().parents[1]
# A wheel carries templates/ and static/ inside the package; a checkout has them beside it.
ROOT = _package if (_package / "templates").is_dir() else _package.parent

DEBUG = False
ROOT_URLCONF = "ginrummy.urls"
ASGI_APPLICATION = "ginrummy.asgi.application"
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
BOT_PAUSE = environment.seconds("GINRUMMY_BOT_PAUSE", 0.8)

INSTALLED_APPS = [
    "daphne",
    "ginrummy",
    "games",
    "games.accounts",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "django.forms",
    "axes",
]

MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "ginrummy.static_files.StaticFilesMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "csp.middleware.CSPMiddleware",
    "games.accounts.cookies.OwnCookiesMiddleware",
    "ginrummy.screening.Utf8OnlyMiddleware",
    "ginrummy.screening.ScreeningMiddleware",
    "games.accounts.repeats.RepeatsMiddleware",
    "games.accounts.cookies.KeepingSessionMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "games.admin.time_zone.ReadersZoneMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "games.accounts.cookies.RenewSessionMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "games.pages.club.members_only.MembersOnlyMiddleware",
    "games.accounts.arrivals.ArrivalsMiddleware",
    "ginrummy.error_pages.RefusalMiddleware",
    "axes.middleware.AxesMiddleware",
]

FORM_RENDERER = "django.forms.renderers.TemplatesSetting"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [ROOT / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.template.context_processors.i18n",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
        },
    },
]

LANGUAGE_CODE = "en"
LANGUAGES = [("en", "English"), ("lv", "Latviešu")]
LANGUAGE_COOKIE_AGE = 366 * 24 * 60 * 60
LANGUAGE_COOKIE_SAMESITE = "Lax"
LOCALE_PATHS = [_package / "locale"]
TIME_ZONE = "UTC"

STATIC_URL = "/static/"
STATICFILES_DIRS = [ROOT / "static"]
WHITENOISE_USE_FINDERS = True
WHITENOISE_IMMUTABLE_FILE_TEST = r"^/static/[0-9a-f]{12}/"
STORAGES = {"staticfiles": {"BACKEND": "ginrummy.static_files.ReleaseStorage"}}
