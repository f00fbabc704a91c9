import io

import ifaddr
import pytest
import segno

from ginrummy.serving import banner, listener


@pytest.fixture
def laptop(monkeypatch):
    addresses = {
        "lo": "127.0.0.1",
        "docker0": "172.17.0.1",
        "eth0": "169.254.3.4",
        "eth1": ("fe80::1", 0, 3),
        "wlan0": "192.168.1.5",
    }
    adapters = [
        ifaddr.Adapter(name, name, [ifaddr.IP(address, 24, name)])
        for name, address in addresses.items()
    ]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)


def test_the_home_network_comes_before_containers_and_unplugged_cables(laptop):
    assert listener.lan_origins("0.0.0.0", 8000) == [
        "http://192.168.1.5:8000",
        "http://169.254.3.4:8000",
        "http://172.17.0.1:8000",
    ]


def test_only_the_address_listened_on_is_offered(laptop):
    assert listener.lan_origins("172.17.0.1", 80) == ["http://172.17.0.1:80"]
    assert listener.lan_origins("127.0.0.1", 80) == []


def test_the_greeting_has_the_address_for_friends_and_its_qr_code(laptop, capsys):
    greeting = banner.compose(("0.0.0.0", 8000), "", "", listener.lan_origins("0.0.0.0", 8000))
    code = io.StringIO()
    segno.make_qr("http://192.168.1.5:8000/").terminal(out=code, compact=True, border=2)
    assert "ready at http://127.0.0.1:8000/" in greeting
    assert "can open http://192.168.1.5:8000/" in greeting
    assert code.getvalue() in greeting


def test_a_machine_on_no_network_is_told_so():
    assert "No address for friends" in banner.compose(("0.0.0.0", 8000), "", "", [])
