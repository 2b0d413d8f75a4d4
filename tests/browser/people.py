"""Players, their mail and their sealed deals, for the tests of screens."""

import re
import secrets

from tests.e2e.harness import eventually
from tests.e2e.remote import RemotePlayer, query
from tests.players import TRIPEAKS, ok


def new_name():
    return f"player {secrets.token_hex(4)}"


def new_address():
    return f"{secrets.token_hex(4)}@example.com"


def me(player):
    return ok(player.get("/me"))


def signed_in(tab, **fields):
    """Registers an account and signs the tab in to it. Returns its name, and the account on another device."""
    name = new_name()
    elsewhere = RemotePlayer(tab.stack).register(name, **fields)
    tab.go_to("Sign in").sign_in(name).settle()
    return name, elsewhere


def mailed_link(stack, address, kind):
    def find():
        mails = (file.read_text() for file in stack.home.path.glob("mail/*"))
        return next(
            (found[0] for mail in mails if address in mail and (found := re.search(rf"/#{kind}=\S+", mail))), None
        )

    eventually(find)
    return find()


def sealed_deal(stack, session):
    """The number and a winning line of a daily or of a contest's round."""
    if session["contest"]:
        sql = "SELECT number, line FROM games_contestdeal WHERE contest_id = %s AND round = %s"
        [(number, line)] = query(stack, sql, session["contest"], session["round"])
    else:
        sql = "SELECT number, line FROM games_dailydeal WHERE game = %s AND date = %s"
        [(number, line)] = query(stack, sql, session["game"], session["date"])
    return number, line.split()


def open_daily(tab, slug):
    """As a new account. Returns the deal's number and a winning line."""
    signed_in(tab.visit(f"/?game={slug}"))
    eventually(lambda: tab.player.get(f"/games/{slug}/daily").ok)
    return sealed_deal(tab.stack, tab.go_to("Daily").choose("Play today's deal").session())


def play_fairly(player, session, moves):
    """One request a move, so that no card is played before a reply has shown it."""
    for move in moves:
        if not session["finished_at"]:
            session = player.move(session, move)
    return session


def win_on_the_table(tab):
    """A sealed TriPeaks deal. Only the last card is played in the tab. Returns the line."""
    session = tab.session()
    number, line = sealed_deal(tab.stack, session)
    assert str(number) not in tab.page.url + tab.page.content()
    play_fairly(tab.player, session, line[:-1])
    tab.reload().play(TRIPEAKS, number, line[-1:])
    return line


def assert_fits(tab):
    assert tab.sheet.locator(".sheet-body").evaluate("body => body.scrollWidth - body.clientWidth") == 0
