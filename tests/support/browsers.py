"""The system's Chromium, and a watch on what its pages complain of."""

import re

from tests.support import programs

ARGUMENTS = [
    "--disable-gpu",
    "--disable-quic",
    "--no-proxy-server",
    # Names under .test stand for a LAN address. No other name resolves, so no test leaves home.
    "--host-resolver-rules=MAP *.test 127.0.0.1, MAP * ~NOTFOUND,"
    " EXCLUDE 127.0.0.1, EXCLUDE localhost",
]
# As wide as a reader's fonts come, and the same on every machine.
WIDE_FONTS = """{
  const fonts = new CSSStyleSheet();
  fonts.replaceSync(":root { --font-text: 'DejaVu Sans'; --font-display: 'DejaVu Serif' }");
  document.adoptedStyleSheets = [fonts];
}"""


def launch(playwright, light=False):
    """A `light` browser has the same engine for half the work, but fetches no page's icon."""
    program = (light and programs.headless_shell()) or programs.find("Chromium")
    return playwright.chromium.launch(executable_path=program, args=ARGUMENTS)


class ErrorWatch:
    """Collects console errors and uncaught exceptions from every page of a context."""

    def __init__(self, context, expected=()):
        self.expected = [expected] if isinstance(expected, str) else list(expected)
        self.seen = []
        context.on("console", self._on_console)
        context.on("weberror", self._on_exception)

    def _on_console(self, message):
        if message.type == "error":
            self.seen.append(f"{message.text} ({message.location.get('url')})")

    def _on_exception(self, event):
        self.seen.append(f"Uncaught {event.error.stack or event.error.message}")

    def unexpected(self):
        return [
            error
            for error in self.seen
            if not any(re.search(pattern, error) for pattern in self.expected)
        ]
