"""Plain lines on standard error. There is no access log, since addresses hold invites."""

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "filters": {
        "routes": {"()": "ginrummy.log_filters.RouteInsteadOfPath"},
        "refusals": {"()": "ginrummy.log_filters.NoTracebackForRefusals"},
    },
    "formatters": {
        "plain": {
            "format": "%(asctime)s %(levelname)s %(name)s: %(message)s",
            "datefmt": "%Y-%m-%dT%H:%M:%S%z",
        }
    },
    "handlers": {
        "console": {
            "class": "logging.StreamHandler",
            "formatter": "plain",
            "filters": ["routes", "refusals"],
        }
    },
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {
        "games": {"level": "INFO"},
        "ginrummy": {"level": "INFO"},
        "django": {"handlers": [], "level": "WARNING"},
        "django.request": {"level": "ERROR"},  # A 4xx is the visitor's news, not the operator's.
        "daphne": {"level": "ERROR"},  # Its warnings quote whole addresses.
    },
}
