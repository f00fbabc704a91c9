"""Sending from real processes, which are many, are killed, and are restored from a backup."""

import pytest

from tests.support.player import Player, deal, play_move
from tests.support.processes import wait_until
from tests.support.visitor import Visitor

pytestmark = pytest.mark.slow


def waiting_host(site, service):
    """A guest with notices, who has closed their table's page. Gives them and the invite."""
    anna = Visitor(site.url)
    table = anna.make_table("Anna")
    form = anna.fill("/accounts/notices/", **service.subscription())
    anna.request("POST", "/notices/subscribe/", data=form).raise_for_status()
    page = anna.request("GET", f"/t/{table['id']}/").text
    return anna, table | {"invite": page.split(f"/t/{table['id']}/join/")[1].split("/")[0]}


def wait_until_settled(site, count):
    script = "print(Notice.objects.filter(due_at=None).count(), Notice.objects.count())"

    def is_settled():
        return site.manage("shell", "-v0", "-c", script).split() == [str(count)] * 2

    wait_until(is_settled, "the notices to be settled", timeout=90)


def test_three_processes_send_each_notice_once(start_site, service):
    first = start_site(env=service.env)
    sites = [first, start_site(beside=first), start_site(beside=first)]
    tables = [waiting_host(site, service)[1] for site in sites * 3]
    friend = Player(first.url, "Boris")
    for table in tables:
        friend.join(table)
    service.wait_for(len(tables))
    wait_until_settled(first, len(tables))
    told = sorted(push.content["url"] for push in service.received)
    assert told == sorted(f"/t/{table['id']}/" for table in tables)


def test_play_goes_on_while_the_service_hangs(start_site, service):
    site = start_site(env=service.env, redis=False)
    anna, table = waiting_host(site, service)
    boris = Player(site.url, "Boris")
    service.may_answer.clear()
    boris.join(table)
    service.wait_for(1)
    with anna.connect(table) as north, boris.connect(table) as south:
        deal([north, south])
        assert play_move([north, south], "pass")["status"] == "playing"


def test_a_notice_and_the_key_outlive_a_kill_and_a_restore(start_site, service, tmp_path):
    site = start_site(env=service.env, redis=False)
    anna, table = waiting_host(site, service)
    key = anna.request("GET", "/notices/key/").json()["key"]
    Player(site.url, "Boris").join(table)
    site.kill()
    site.manage("backup", tmp_path / "club.backup")
    restored = start_site(env=service.env, redis=False, start=False)
    restored.manage("restore", tmp_path / "club.backup")
    restored.start()
    push = service.wait_for(1)
    assert (push.content["title"], push.signer) == ("Boris (guest) has sat down", key)
