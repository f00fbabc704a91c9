import logging
import traceback

from ginrummy.database_errors import chain, involves_database, is_outage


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


class NoDatabaseText(logging.Filter):
    """A database error may quote a row, and so a deck. Only its kind and its place are logged."""

    def filter(self, record: logging.LogRecord) -> bool:
        record.msg = _kind_if_database(record.msg)
        if isinstance(record.args, tuple):
            record.args = tuple(map(_kind_if_database, record.args))
        error = record.exc_info[1] if record.exc_info else None
        if error is None or not involves_database(error):
            return True
        message = record.getMessage().partition("\n")[0]  # asyncio's later lines quote the error
        record.msg, record.args = f"{message} ({_kind(error)})", None
        record.exc_info = record.exc_text = None
        if not is_outage(error):
            record.exc_text = "\n".join(
                "".join(traceback.format_tb(each.__traceback__)) + _kind(each)
                for each in reversed(chain(error))
            )
        return True


def _kind_if_database(value: object) -> object:
    return _kind(value) if involves_database(value) else value


def _kind(error: object) -> str:
    return type(error).__name__
