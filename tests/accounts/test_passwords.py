from datetime import timedelta

import pytest

from accounts.models import ResetRequest, User
from accounts.tasks import send_reset_mail
from tests.mailbox import Mailbox
from tests.players import PASSWORD, Player, ok, problem

NEW_PASSWORD = " three peaks of cards "


@pytest.fixture
def mailbox(settings):
    """Not yet listening."""
    box = Mailbox()
    settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", box.port
    return box


@pytest.fixture
def reset_token(player, mailbox):
    ok(player.post("/auth/password/reset", email=" OWNER@example.com"), 202)
    with mailbox:
        send_reset_mail()
    return mailbox.reset_token()


def confirm(token, password=NEW_PASSWORD):
    return Player().post("/auth/password/reset/confirm", token=token, new_password=password)


def test_a_change_revokes_the_other_tokens(player, guest):
    def change(client, current, new):
        return client.post("/auth/password/change", current_password=current, new_password=new)

    other = Player().login("owner")
    assert problem(change(player, "wrong", NEW_PASSWORD)) == (400, "wrong_password")
    assert problem(change(player, PASSWORD, "short")) == (400, "invalid")
    assert problem(change(guest, PASSWORD, NEW_PASSWORD)) == (403, "account_required")
    ok(other.get("/me"))
    ok(change(player, PASSWORD, NEW_PASSWORD), 204)
    assert problem(other.get("/me")) == (401, "invalid_token")
    assert Player().login("owner", NEW_PASSWORD).user == player.user


def test_a_reset_works_once_and_signs_every_device_out(player, reset_token):
    assert problem(confirm(reset_token, "short")) == (400, "invalid")
    ok(confirm(reset_token), 204)
    assert problem(confirm(reset_token)) == (400, "invalid_reset_token")
    assert problem(player.get("/me")) == (401, "invalid_token")
    assert Player().login("owner", NEW_PASSWORD).user.username == "owner"


def test_a_reset_token_expires(clock, reset_token):
    clock.shift(timedelta(hours=1, seconds=1))
    assert problem(confirm(reset_token)) == (400, "invalid_reset_token")


def test_a_reset_token_fits_no_other_account(reset_token, stranger):
    signature = reset_token.partition(".")[2]
    for token in (f"{stranger.user.pk}.{signature}", f"{10**40}.{signature}", "\u00b2.x", signature, "."):
        assert problem(confirm(token)) == (400, "invalid_reset_token")


def test_only_the_worker_learns_whether_an_address_has_an_account(player, anyone, mailbox, django_assert_num_queries):
    for address in ("owner@example.com", "nobody@example.com"):
        with django_assert_num_queries(1):
            assert ok(anyone.post("/auth/password/reset", email=address), 202) is None
    with mailbox:
        send_reset_mail()
        send_reset_mail()
    assert [message["To"] for message in mailbox.messages] == ["owner@example.com"]
    assert not ResetRequest.objects.exists()


def test_mail_waits_for_a_mail_server_that_is_down(player, mailbox):
    ok(player.post("/auth/password/reset", email="owner@example.com"), 202)
    send_reset_mail()
    with mailbox:
        send_reset_mail()
    ok(confirm(mailbox.reset_token()), 204)


UNMAILABLE = "a@" + "\u00fc" * 60 + ".com"


def test_an_address_that_mail_cannot_reach_is_refused(anyone):
    response = anyone.post("/auth/register", username="umlaut", password=PASSWORD, email=UNMAILABLE)
    assert response.json()["errors"] == {"email": ["Mail cannot be sent to this address."]}


@pytest.mark.parametrize("address", [UNMAILABLE, "refused@example.com"], ids=["unmailable", "refused"])
def test_one_failing_mail_holds_up_no_other(player, mailbox, address):
    mailbox.refused = User.objects.create_user("other", address).email
    for email in ("owner@example.com", address):
        ok(player.post("/auth/password/reset", email=email), 202)
    with mailbox:
        send_reset_mail()
    assert [message["To"] for message in mailbox.messages] == ["owner@example.com"]
