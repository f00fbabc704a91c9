"""Turning notices on and off, by push and by mail, and whose they are."""

import json
import re

import pytest
from django.test import Client

from games.accounts import services
from games.models import Channel, Notice, NoticeChoices
from games.services.club import challenges
from games.services.members import leaving, personal_data
from games.services.notices import choices, mail
from games.services.playing.rematch import want_rematch
from games.services.tables.options import TableOptions
from tests.notices.turns import my_turn
from tests.support.events import present
from tests.support.ledger import accounts, won
from tests.support.processes import free_port

pytestmark = pytest.mark.django_db(transaction=True)

PASSWORD = "ten low cards"
PAGE = "/accounts/notices/"


@pytest.fixture
def anna():
    return services.create_account("Anna", PASSWORD, "anna@example.org")


@pytest.fixture
def browser_of(service):
    def browser_of(user, subscribed=True):
        browser = Client()
        browser.force_login(user, services.SESSION_BACKEND)
        if subscribed:
            assert browser.post("/notices/subscribe/", service.subscription()).status_code == 200
        return browser

    return browser_of


@pytest.fixture
def link(anna, browser_of, settings, mailoutbox):
    """The one that confirms Anna's address."""
    settings.MAIL_CONFIGURED, settings.PUBLIC_URL = True, "https://gin.example"
    browser_of(anna, subscribed=False).post(f"{PAGE}mail/")
    return re.search(r"https://gin.example(\S+)", mailoutbox.pop().body)[1]


def owners():
    return [each.user.name for each in Channel.objects.order_by("pk")]


def test_refusals_name_their_cause(anna, browser_of, service, settings, client):
    assert client.post("/notices/subscribe/", service.subscription()).status_code == 401
    settings.DEVICES_PER_PLAYER = 1
    first, second = browser_of(anna), browser_of(anna, subscribed=False)
    assert first.post("/notices/subscribe/", service.subscription()).status_code == 200
    answer = second.post("/notices/subscribe/", service.subscription())
    assert answer.status_code == 429
    assert "limit of devices (1)" in answer.json()["message"]
    elsewhere = service.subscription() | {"endpoint": "https://push.test/a"}
    assert "push.test" in first.post("/notices/subscribe/", elsewhere).json()["message"]
    assert owners() == ["Anna"]


def test_the_offer_is_made_until_it_is_taken_or_declined(anna, boris, browser_of, client):
    offer, browser = "/notices/offer/turn/", browser_of(boris, subscribed=False)
    assert client.get(offer).text == browser_of(anna).get(offer).text == ""
    assert "Tell me when it is my turn" in browser.get(offer).text
    browser.post("/notices/decline/")
    assert browser.get(offer).text == ""


def test_choosing_testing_and_removing(anna, boris, browser_of, told):
    browser, other = browser_of(anna), browser_of(boris, subscribed=False)
    device = Channel.objects.get().pk
    browser.post(PAGE, {"action": "choose", "way": "push", "push": ["time", "junk"]})
    assert browser.get("/notices/wanted/").json() == {"kinds": ["time"]}
    assert other.get("/notices/wanted/").json() == {"kinds": []}
    for action in "test", "remove", "junk":
        for named in device, "9" * 30, "x":
            assert other.post(PAGE, {"action": action, "device": named}).status_code == 302
    assert (told(), owners()) == ([], ["Anna"])
    browser.post("/language/", {"language": "lv"})
    browser.post(PAGE, {"action": "test", "device": device})
    assert [each["title"] for each in told()] == ["Paziņojumi darbojas"]
    browser.post(PAGE, {"action": "remove", "device": device})
    assert owners() == []


@pytest.mark.parametrize("is_new", [True, False])
def test_a_guests_devices_and_choices_carry_over(anna, boris, browser_of, told, is_new):
    browser = browser_of(boris)
    choices.choose(boris, {"push": ["turn"]})
    table = my_turn(boris, services.create_guest("Cilda"))
    if is_new:
        fields = {"username": "Boriss", "password1": PASSWORD, "password2": PASSWORD}
        browser.post("/accounts/sign-up/", fields)
    else:
        browser.post("/accounts/sign-in/", {"username": "Anna", "password": PASSWORD})
    assert owners() == ["Boriss" if is_new else "Anna"]
    assert browser.get("/notices/wanted/").json() == {"kinds": ["turn"]}
    assert [each["url"] for each in told()] == [f"/t/{table.id}/"]


def test_a_device_that_is_signed_out_gets_no_more(anna, browser_of):
    phone, laptop, _ = (browser_of(anna) for _ in range(3))
    phone.post("/accounts/sign-out/")
    assert owners() == ["Anna", "Anna"]
    new = dict.fromkeys(("new_password1", "new_password2"), "eleven high cards")
    laptop.post("/accounts/password/", {"old_password": PASSWORD, **new})
    assert owners() == ["Anna"]
    assert laptop.get("/notices/wanted/").json()["kinds"]


def test_notices_are_in_a_players_data_and_go_with_the_account(anna, boris, browser_of, told, link):
    browser_of(anna).post(link)
    choices.choose(anna, {"mail": []})
    my_turn(anna, boris)
    told()
    data = json.loads("".join(personal_data.export(anna)))
    assert sorted(each["way"] for each in data["notice_channels"]) == ["mail", "push"]
    assert "mail:turn" in data["notice_choices"]["muted"]
    assert [(each["kind"], bool(each["sent"])) for each in data["notices"]] == [("turn", True)]
    leaving.delete_account(anna)
    assert not any(model.objects.exists() for model in (Channel, Notice, NoticeChoices))


def test_mail_needs_a_confirmed_address_and_stops_in_one_click(
    anna, boris, link, client, told, mailoutbox
):
    assert "anna@example.org" in client.get(link).text  # as a mail program checks a link
    my_turn(anna, boris)
    told()
    assert mailoutbox == []
    client.post(link)
    client.post(link)
    table = my_turn(anna, boris)
    told()
    [message] = mailoutbox
    assert (message.to, message.subject) == (["anna@example.org"], "Gin Rummy: Your turn")
    assert f"https://gin.example/t/{table.id}/" in message.body
    assert message.extra_headers["List-Unsubscribe-Post"] == "List-Unsubscribe=One-Click"
    stop = message.extra_headers["List-Unsubscribe"].strip("<>")
    assert stop in message.body
    mail_program = Client(enforce_csrf_checks=True)
    mail_program.get(stop)
    mail_program.post("/notices/unsubscribe/wrong/")
    assert owners() == ["Anna"]
    assert mail_program.post(stop, {"List-Unsubscribe": "One-Click"}).status_code == 200
    assert owners() == []


def test_a_new_address_must_be_confirmed_anew(anna, link, client):
    assert client.post(link[:-3] + "xx/").status_code == 410
    client.post(link)
    services.change_email(anna, "other@example.org")
    assert owners() == []
    assert client.post(link).status_code == 410


def test_confirmation_mails_are_limited(anna, link, browser_of, mailoutbox, later):
    browser = browser_of(anna, subscribed=False)
    for _ in range(mail.CONFIRMATIONS_A_DAY):
        answer = browser.post(f"{PAGE}mail/", follow=True)
    assert "limit of confirmation mails for a day (5)" in answer.text
    assert len(mailoutbox) == mail.CONFIRMATIONS_A_DAY - 1
    later(days=1)
    browser.post(f"{PAGE}mail/")
    assert len(mailoutbox) == mail.CONFIRMATIONS_A_DAY


def test_mail_follows_only_a_push_that_went_unanswered(
    anna, boris, link, browser_of, told, later, mailoutbox
):
    browser_of(anna).post(link)
    answered, ignored = my_turn(anna, boris), my_turn(anna, boris)
    want_rematch(won(anna, boris).id, boris.pk)  # too brief for a mail
    assert (len(told()), mailoutbox) == (3, [])
    later(minutes=10)
    present(answered, 0)
    told()
    [message] = mailoutbox
    assert ignored.id in message.body


def test_a_mail_that_could_not_be_sent_is_tried_again(
    anna, boris, link, client, told, later, settings, mailoutbox
):
    client.post(link)
    my_turn(anna, boris)
    working = settings.EMAIL_BACKEND
    settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", free_port()
    told()
    assert "ConnectionRefusedError" in Notice.objects.get().failure
    settings.EMAIL_BACKEND = working
    later(minutes=1)
    told()
    assert len(mailoutbox) == 1


@pytest.mark.slow
@pytest.mark.parametrize("spectators", ["anyone", "link", "nobody"])
def test_the_notice_of_a_challenge_opens_a_page_that_takes_the_answer(
    anna, boris, browser_of, told, spectators
):
    browser, [cilda] = browser_of(anna), accounts("Cilda")
    table = challenges.challenge(cilda, anna.pk, TableOptions(spectators=spectators))
    [notice] = told()
    page = browser.get(notice["url"], follow=True)
    assert page.status_code == 200
    assert f"/t/{table.id}/decline/" in page.text
    for_another = browser_of(boris, subscribed=False).get(notice["url"])
    assert for_another.status_code == (403 if spectators == "nobody" else 200)
