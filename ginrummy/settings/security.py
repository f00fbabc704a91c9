"""The address that the site answers at, and what browsers may do with its pages."""

from csp.constants import NONE, SELF
from django.http.request import split_domain_port

from ginrummy import environment

PUBLIC_URL = environment.public_origin(environment.variable("GINRUMMY_PUBLIC_URL"))
LAN_URL = ""  # `serve --lan` fills it in, for the invites of a host who browses on loopback.
TRUSTED_PROXIES = environment.count("GINRUMMY_TRUSTED_PROXIES", 0, least=0)
_scheme, _, _host = PUBLIC_URL.partition("://")
_https = _scheme == "https"

# With no public address, friends come by whatever name their network gives this machine.
# With one, loopback stays open for health checks.
ALLOWED_HOSTS = (
    [split_domain_port(_host)[0], "localhost", "127.0.0.1", "[::1]"] if PUBLIC_URL else ["*"]
)
CSRF_TRUSTED_ORIGINS = [PUBLIC_URL] if PUBLIC_URL else []

SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = LANGUAGE_COOKIE_SECURE = _https
SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https") if _https else None
SECURE_HSTS_SECONDS = 365 * 24 * 60 * 60 if _https else 0
# Over plain HTTP a browser ignores this header, and logs an error about it on every page.
SECURE_CROSS_ORIGIN_OPENER_POLICY = "same-origin" if _https else None

# A subscription's address comes from a user, so notices go only to these: the push services of
# Chrome and its kin (two), Firefox, Safari and Edge.
PUSH_SERVICES = environment.hosts(
    "GINRUMMY_PUSH_SERVICES",
    "fcm.googleapis.com, jmt17.google.com, updates.push.services.mozilla.com, *.push.apple.com,"
    " *.notify.windows.com",
)

SILENCED_SYSTEM_CHECKS = [
    "security.W005",  # HSTS for subdomains, and
    "security.W021",  # its preload list, are for the owner of the domain to choose.
    "security.W008",  # The proxy that holds the certificate redirects plain HTTP.
]

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [SELF],  # It covers the page's own ws:// and wss:// too.
        "img-src": [SELF, "data:"],
        "object-src": [NONE],
        "base-uri": [NONE],
        "form-action": [SELF],
        "frame-ancestors": [NONE],
    }
}
