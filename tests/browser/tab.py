"""The reference client, used as a player uses it."""

import re
import shutil
import time
from contextlib import contextmanager

from playwright.sync_api import expect, sync_playwright

from games.registry import GAMES
from games.rules.protocol import DRAW, after, deck_of
from tests import vectors
from tests.e2e.harness import PATIENCE
from tests.e2e.remote import RemotePlayer
from tests.players import PASSWORD

TOUCH = {"has_touch": True, "is_mobile": True}
PHONE = {"viewport": {"width": 360, "height": 640}, **TOUCH}
SMALL_PHONE = {"viewport": {"width": 320, "height": 568}, **TOUCH}
SMALL_PHONE_ON_ITS_SIDE = {"viewport": {"width": 568, "height": 320}, **TOUCH}
PHONE_ON_ITS_SIDE = {"viewport": {"width": 640, "height": 360}, **TOUCH}
DESKTOP = {"viewport": {"width": 1280, "height": 760}}

DOUBLE_TAP_S = 0.45
LONGEST_REQUEST_S = 5
LARGEST_BATCH = 100
ON_THE_INDEX = {"x": 12, "y": 6}  # the part of a card that shows when others lie on it
BUSY = "[aria-busy=true]"
WAIT_UNTIL_IDLE = """([busy, patience]) => new Promise((resolve, reject) => {
    const check = () => document.querySelector(busy) || resolve(observer.disconnect());
    const observer = new MutationObserver(check);
    observer.observe(document, {subtree: true, childList: true, attributeFilter: ["aria-busy", "data-sending"]});
    AbortSignal.timeout(patience).onabort = () => reject(new Error("The page stays busy."));
    check();
})"""
CARDS_LIE_STILL = "() => document.getAnimations().every(each => each.constructor !== Animation)"  # not those of CSS
BOXES = "all => all.map(element => element.getBoundingClientRect().toJSON())"
READ_TABLE = """stacks => Object.fromEntries(stacks.map(
    stack => [stack.dataset.slot, [...stack.querySelectorAll(".card")].map(card => card.dataset.card || null)]
))"""


@contextmanager
def chromium():
    program = shutil.which("chromium") or shutil.which("chromium-browser")
    assert program, "This needs chromium on PATH."
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=["--disable-gpu", "--disable-quic"])


def obvious_moves(slug, number):
    """The suggested moves, until the game is stuck or auto complete takes over."""
    rules = GAMES[slug].rules
    position, moves = rules.deal(deck_of(rules, number)), []
    while not rules.finishing_moves(position) and (move := rules.suggest(position)):
        moves.append(move)
        position = rules.apply(position, move)
    return moves


def recorded_moves(slug, number):
    """Those of this deal's walk in the vectors."""
    [walk] = (walk for walk in vectors.rows(f"walks-{slug}") if walk["number"] == number)
    return [step["move"] for step in walk["steps"]]


class Tab:
    def __init__(self, page, stack, *, touch, origin=None):
        self.page, self.stack, self.touch, self.origin = page, stack, touch, origin or stack.url
        self.cut_off = False  # while set, `settle` does not wait for the server to have every move
        self.last_press = 0.0
        self.sheet = page.get_by_role("dialog")
        self.news = page.locator("#news")
        self.notice = page.locator("#notice")
        self.status = page.locator("#status")
        self.tally = page.locator("#table .tally")
        self.toast = page.locator("#toast")
        self.spoken = page.get_by_role("log")
        self.banner = page.locator("#connection")
        self.stock = page.locator("#table .stock .cover")
        self._unanswered = set()
        page.on("request", lambda sent: "/api/v1/" in sent.url and self._unanswered.add(sent))
        for ending in ("requestfinished", "requestfailed"):
            page.on(ending, lambda sent: self._unanswered.discard(sent))

    def another(self):
        """In the same browser."""
        return Tab(self.page.context.new_page(), self.stack, touch=self.touch, origin=self.origin)

    def visit(self, address="/"):
        self.page.goto(address if address.startswith("http") else self.origin + address)
        return self.settle()

    def deal(self, slug, number, *, played=()):
        self.visit(f"/?game={slug}&deal={number}")
        return self.skip(played) if played else self

    def skip(self, moves):
        """Play these elsewhere, and come back to the tab."""
        session = self.session()
        for first in range(0, len(moves), LARGEST_BATCH):
            session = self.player.move(session, *moves[first : first + LARGEST_BATCH])
        return self.come_back()

    def come_back(self):
        """To the tab, which then asks the server what has changed."""
        self.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
        return self.settle()

    def reload(self):
        self.page.reload()
        return self.settle()

    def settle(self):
        """Wait until the server has every move, and the table shows the outcome."""
        if self.cut_off:
            return self.shown()
        # Not every request marks the page busy, and one reply often starts the next request.
        deadline, quiet_checks = time.monotonic() + LONGEST_REQUEST_S, 0
        while quiet_checks < 2:
            self._wait_while(f"{BUSY}, [data-sending]")
            if time.monotonic() > deadline:  # the test is holding a request on purpose
                self._unanswered.clear()
            quiet_checks = 0 if self._unanswered else quiet_checks + 1
            if quiet_checks < 2:
                self.page.wait_for_timeout(20)
        return self

    def shown(self):
        """Wait only for the screen."""
        return self._wait_while(BUSY)

    def _wait_while(self, selector):
        self.page.evaluate(WAIT_UNTIL_IDLE, [selector, PATIENCE * 1000])
        return self

    @property
    def player(self):
        return RemotePlayer(self.stack, self.page.evaluate("JSON.parse(localStorage['solitaire.sign-in']).token"))

    def session(self):
        """The game on screen, as the server has it."""
        return self.player.read({"id": self.settle().page.evaluate("history.state.session")})

    def moves(self):
        return [move["move"] for move in self.player.read(self.session(), "/replay")["moves"]]

    def table(self):
        """The cards on screen, by slot."""
        return self.shown().page.locator("#table .stack").evaluate_all(READ_TABLE)

    def assert_shows_the_servers_board(self):
        board, table = self.session()["board"], self.table()
        if "slots" in board:
            assert table == board["slots"]
            return
        assert (sum(map(len, table.values())), len(table["stock"])) == (52, board["stock"])
        if "piles" in board:
            assert [table[str(pile)] for pile in range(7)] == board["piles"]
        else:
            peaks = {slot: cards for slot, cards in table.items() if slot.isdigit() and cards}
            assert peaks == {str(place["position"]): [place["card"]] for place in board["tableau"]}
            assert table["w"][-1] == board["waste"]

    def assert_all_in_view(self):
        """No card or button is off the screen, nothing scrolls, and each rank is about 12 pixels high."""
        screen = self.page.viewport_size
        for box in self.page.locator(".card, .tally b, .draw, #tools button, #top button:visible").evaluate_all(BOXES):
            assert 0 <= box["left"] < box["right"] <= screen["width"]
            assert 0 <= box["top"] < box["bottom"] <= screen["height"]
        assert self.page.locator("#table").evaluate("table => table.scrollHeight - table.clientHeight") == 0
        assert min(box["height"] for box in self.page.locator("#table .numeral").evaluate_all(BOXES)) >= 11.5

    def lit(self, how="hinted"):
        """The cards with this class."""
        return self.shown().page.locator(f"#table .card.{how}").evaluate_all("all => all.map(one => one.dataset.card)")

    def hint_with(self, **fields):
        """Press Hint, with these fields in place of the server's own."""
        self.page.route("**/hint", lambda route: route.fulfill(json=route.fetch().json() | fields), times=1)
        return self.choose("Hint")

    def card(self, card):
        """`7H@3` is the uppermost 7H of that slot."""
        card, _, slot = card.partition("@")
        if slot:
            return self.page.locator(f'#table [data-slot="{slot}"] [data-card="{card}"]').last
        return self.page.locator(f'#table [data-card="{card}"]')

    def press(self, element, **options):
        (element.tap if self.touch else element.click)(**options)
        self.last_press = time.monotonic()

    def choose(self, name, within=None):
        """Press a button: in the open sheet, if there is one."""
        within = within or (self.sheet if self.sheet.count() else self.page)
        if self.touch:  # sooner, a tap near the last one would be a double tap, which buttons ignore
            self.page.wait_for_timeout(max(0, self.last_press + DOUBLE_TAP_S - time.monotonic()) * 1000)
        self.press(within.get_by_role("button", name=name, exact=True))
        return self.settle()

    def pick(self, name):
        self.sheet.get_by_role("radio", name=name, exact=True).check()
        return self.settle()

    def pick_game(self, name):
        self.sheet.get_by_role("combobox", name="Game").select_option(label=name)
        return self.settle()

    def open_games(self):
        return self.choose(re.compile("All games$"))

    def switch_to(self, name, variant=None):
        """A variant must be the one that its family's row shows, or else be named."""
        self.open_games()
        if variant:
            self.pick(variant)
        return self.choose(re.compile(f"^{name} (Play|Continue)$"))

    def go_to(self, screen):
        if self.sheet.count():
            self.choose("Close")
        if self.touch:
            self.choose("Menu")
        return self.choose(screen)

    def submit(self, button, fields):
        for label, value in fields.items():
            self.sheet.get_by_label(label, exact=True).fill(value)
        return self.choose(button)

    def sign_in(self, name, password=PASSWORD):
        self.submit("Sign in", {"Name or email": name, "Password": password})
        expect(self.toast).to_have_text(f"Signed in as {name}.")
        return self

    def tap(self, *cards):
        """Does not wait for replies."""
        for card in cards:
            self.press(self.stock) if card == DRAW else self.press(self.card(card), position=ON_THE_INDEX)

    def drag(self, card, slot):
        self.card(card).wait_for()
        self.page.wait_for_function(CARDS_LIE_STILL)
        self.card(card).hover(position=ON_THE_INDEX, trial=True)  # waits until nothing covers it
        boxes = [self.card(card).bounding_box(), self.page.locator(f'[data-slot="{slot}"] .base').bounding_box()]
        start, end = ({axis: box[axis] + ON_THE_INDEX[axis] for axis in "xy"} for box in boxes)
        halfway = {axis: (start[axis] + end[axis]) / 2 for axis in "xy"}
        if self.touch:  # Playwright's own touch screen can only tap
            screen = self.page.context.new_cdp_session(self.page)
            for kind, points in ("Start", [start]), ("Move", [halfway]), ("Move", [end]), ("End", []):
                screen.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points})
        else:
            self.page.mouse.move(**start)
            self.page.mouse.down()
            self.page.mouse.move(**end, steps=3)
            self.page.mouse.up()

    def play(self, slug, number, moves):
        """By a tap where that makes the move, and otherwise by a drag. The cards must not be animated."""
        rules = GAMES[slug].rules
        position = after(rules, rules.deal(deck_of(rules, number)), [] if self.cut_off else self.moves())
        for index, move in enumerate(moves):
            card = move.partition(">")[0]
            if "+" in move:
                self.drag(move[:2], rules.events(position, move)[1]["from"])
            elif rules.resolve(position, card) == move:
                # Two taps on one spot, this fast, would be a double click.
                spot = {**ON_THE_INDEX, "x": 10 + index % 2 * 12}
                self.press(self.stock if card == DRAW else self.card(card), position=spot, force=True)
            else:
                self.drag(card, rules.events(position, move)[0]["to"])
            position = rules.apply(position, move)
            self.shown()
        self.settle()
