"""A push service on loopback, over https, which checks and decrypts what it is sent."""

import base64
import ipaddress
import json
import secrets
import ssl
import threading
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import http_ece
from cryptography import x509
from cryptography.hazmat.primitives import hashes
from cryptography.hazmat.primitives import serialization as pem
from cryptography.hazmat.primitives.asymmetric import ec, utils

from tests.support.processes import wait_until


def encoded(data):
    return base64.urlsafe_b64encode(data).decode().rstrip("=")


def decoded(text):
    return base64.urlsafe_b64decode(text + "==")


@dataclass
class Push:
    endpoint: str
    headers: dict
    text: str
    signer: str  # the public key that its signature was checked against
    claims: dict

    @property
    def content(self):
        return json.loads(self.text)


class PushService:
    """`answers` holds the (status, headers) of the next requests. After those it accepts."""

    def __init__(self, folder):
        self.received, self.answers, self.paths = [], [], []
        self.may_answer = threading.Event()
        self.may_answer.set()
        self._secrets = {}
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
        self._server.service = self
        self.host = f"127.0.0.1:{self._server.server_port}"
        certificate = _certificate(folder / f"push-{self._server.server_port}.pem")
        tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        tls.load_cert_chain(certificate)
        self._server.socket = tls.wrap_socket(self._server.socket, server_side=True)
        # For a site, which then sends to this service and to no other.
        self.env = {
            "GINRUMMY_PUSH_SERVICES": self.host,
            "REQUESTS_CA_BUNDLE": str(certificate),
            "no_proxy": "127.0.0.1",
        }

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=[0.01], daemon=True).start()
        return self

    def __exit__(self, *_):
        self.may_answer.set()
        self._server.shutdown()
        self._server.server_close()

    def subscription(self):
        """What a browser would hand to the site."""
        key, auth = ec.generate_private_key(ec.SECP256R1()), secrets.token_bytes(16)
        endpoint = f"https://{self.host}/{secrets.token_hex(8)}"
        self._secrets[endpoint] = key, auth
        point = key.public_key().public_bytes(pem.Encoding.X962, pem.PublicFormat.UncompressedPoint)
        return {"endpoint": endpoint, "p256dh": encoded(point), "auth": encoded(auth)}

    def wait_for(self, count):
        wait_until(lambda: len(self.received) >= count, f"push {count}", timeout=90)
        return self.received[count - 1]

    def take(self, path, headers, body):
        self.paths.append(path)
        endpoint = f"https://{self.host}{path}"
        key, auth = self._secrets[endpoint]
        text = http_ece.decrypt(body, private_key=key, auth_secret=auth).decode()
        self.received.append(Push(endpoint, headers, text, *_verified(headers["authorization"])))
        self.may_answer.wait()
        return self.answers.pop(0) if self.answers else (201, {})


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = self.rfile.read(int(self.headers["Content-Length"]))
        headers = {name.lower(): text for name, text in self.headers.items()}
        status, answer = self.server.service.take(self.path, headers, body)
        self.send_response(status)
        for name, text in {"Content-Length": "0", **answer}.items():
            self.send_header(name, text)
        self.end_headers()

    def do_GET(self):
        self.server.service.paths.append(self.path)
        self.send_error(405)

    def log_message(self, *_):
        pass


def _verified(authorization):
    parts = dict(each.strip().split("=", 1) for each in authorization[len("vapid ") :].split(","))
    signed, _, signature = parts["t"].rpartition(".")
    r, s = (int.from_bytes(decoded(signature)[start : start + 32]) for start in (0, 32))
    key = ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), decoded(parts["k"]))
    key.verify(utils.encode_dss_signature(r, s), signed.encode(), ec.ECDSA(hashes.SHA256()))
    return parts["k"], json.loads(decoded(signed.partition(".")[2]))


def _certificate(path):
    key, now = ec.generate_private_key(ec.SECP256R1()), datetime.now(UTC)
    name = x509.Name([x509.NameAttribute(x509.NameOID.COMMON_NAME, path.stem)])
    here = x509.SubjectAlternativeName([x509.IPAddress(ipaddress.ip_address("127.0.0.1"))])
    draft = x509.CertificateBuilder(
        name, name, key.public_key(), 1, now - timedelta(days=1), now + timedelta(days=1)
    )
    certificate = draft.add_extension(here, critical=False).sign(key, hashes.SHA256())
    private = key.private_bytes(pem.Encoding.PEM, pem.PrivateFormat.PKCS8, pem.NoEncryption())
    path.write_bytes(certificate.public_bytes(pem.Encoding.PEM) + private)
    return path
