import logging


class RouteInsteadOfPath(logging.Filter):
    """Logs `/join/<invite>/` where Django would log the path itself, which may be a secret."""

    def filter(self, record: logging.LogRecord) -> bool:
        request = getattr(record, "request", None)
        if request is None or not isinstance(record.args, tuple):
            return True
        match = getattr(request, "resolver_match", None)
        route = f"/{match.route}" if match else "(no route)"
        record.args = tuple(
            route if isinstance(argument, str) and argument.startswith("/") else argument
            for argument in record.args
        )
        return True


class NoTracebackForRefusals(logging.Filter):
    """A wrong Host header or an oversized form is no bug, so it gets one line."""

    def filter(self, record: logging.LogRecord) -> bool:
        if record.name.startswith("django.security."):
            record.exc_info = None
        return True
