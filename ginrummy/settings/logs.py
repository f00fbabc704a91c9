"""Plain lines on standard error. There is no access log, since addresses hold invites."""

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "filters": {
        "routes": {"()": "ginrummy.log_filters.RouteInsteadOfPath"},
        "refusals": {"()": "ginrummy.log_filters.NoTracebackForRefusals"},
        "database": {"()": "ginrummy.log_filters.NoDatabaseText"},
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
            "filters": ["routes", "database", "refusals"],
        }
    },
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {
        "games": {"level": "INFO"},
        "ginrummy": {"level": "INFO"},
        "django": {"handlers": [], "level": "WARNING"},
        "django.request": {"level": "ERROR"},  # A 4xx is the visitor's news, not the operator's.
        "psycopg": {"level": "ERROR"},  # An outage is reported once, not by each connection.
        "channels_redis.pubsub": {"level": "CRITICAL"},  # The relay reports an outage in one line.
        "daphne": {"level": "ERROR"},  # Its warnings quote whole addresses.
    },
}
