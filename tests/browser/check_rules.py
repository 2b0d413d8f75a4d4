"""The JavaScript rules module against the Python rules, step by step through seeded games."""

import importlib
import json
import random
import re
import subprocess
from collections import Counter

import pytest

from config.stack.process import IMPORT_ROOT
from games import analysis
from games.registry import GAMES
from games.rules.cards import RANK_OF
from games.rules.events import as_seen, taken_back
from games.rules.freecell import CELLS, FreeCell
from games.rules.klondike import Klondike
from games.rules.protocol import DRAW, IllegalMove, deck_of
from games.rules.pyramid import Pyramid
from games.rules.shuffle import MAX_DEAL_NUMBER
from games.rules.spider import Spider
from tests import vectors
from tests.players import RUSSIAN_POINT, TRIPEAKS

GAMES_EACH = 1500
KLONDIKES_EACH = 60  # they are longer, since only a game that has been through its stock can be stuck
GOLFS = 300
BOUNDARIES = [1, 31_999, 32_000, 2**32 - 1, 2**32, 2**32 + 1, MAX_DEAL_NUMBER]
TARGETS = {RUSSIAN_POINT: ["", ">f", *(f">{pile}" for pile in range(7))], TRIPEAKS: ["", ">w"]}
REFUSALS = {
    RUSSIAN_POINT: {"no_target", "not_on_top", "foundation_order", "same_pile", "king_required", "build_in_suit"},
    TRIPEAKS: {"not_adjacent"},
}


class Reference:
    """A game by the Python rules, which notes each action and all that the module must report after it."""

    def __init__(self, rules, number, face_up=False):
        self.rules, self.face_up = rules, face_up
        self.steps, self.count = [(None, self.rules.deal(deck_of(rules, number)), [])], 0
        self.script = {"slug": rules.slug, "number": number, "faceUp": face_up, "actions": []}
        self.reports = [self.state()]

    @property
    def position(self):
        return self.steps[self.count][1]

    def state(self):
        rules, position = self.rules, self.position
        status = "won" if rules.is_won(position) else "stuck" if rules.is_stuck(position) else "playing"
        board = rules.view(position, face_up=self.face_up)
        return [board, rules.legal_moves(position), status, rules.finishing_moves(position), self.steps[self.count][0]]

    def note(self, action, value, **outcome):
        self.script["actions"].append([action, value])
        self.reports.append([outcome, self.state()])

    def play(self, tap):
        try:
            move = self.rules.resolve(self.position, tap)
        except IllegalMove as refusal:
            return self.note("play", tap, rule=refusal.rule, message=str(refusal))
        events = as_seen(self.rules.events(self.position, move), face_up=self.face_up)
        self.steps[self.count + 1 :] = [(move, self.rules.apply(self.position, move), events)]
        self.count += 1
        return self.note("play", tap, events=events)

    def travel(self, to):
        low, high = sorted((self.count, to))
        events = [event for _, _, happened in self.steps[low + 1 : high + 1] for event in happened]
        is_undo, self.count = to < self.count, to
        stock = self.rules.view(self.position, face_up=self.face_up).get("slots", {}).get("stock", ())
        seen = taken_back(events, face_up=self.face_up, stock=stock) if is_undo else events
        self.note("undo" if is_undo else "redo", high - low, events=seen)


def seeded_number(seed, chance):
    return BOUNDARIES[seed] if seed < len(BOUNDARIES) else chance.randrange(1, 2 ** chance.randint(8, 53))


def wander(game, chance, targets):
    """One action: a legal move or tap, a wrong one, an undo or a redo."""
    roll, legal = chance.random(), game.rules.legal_moves(game.position)
    if roll < 0.06:
        game.travel(chance.randint(max(0, game.count - 8), len(game.steps) - 1))
    elif roll < 0.25 or not legal:
        draws = roll > 0.9 and game.rules.notation.fullmatch(DRAW)
        game.play(DRAW if draws else chance.choice([*RANK_OF]) + chance.choice(targets))
    else:
        move = chance.choice(legal)
        game.play(move if roll < 0.6 else re.split("[>+]", move)[0])


def seeded_game(slug, seed):
    """One in ten follows a winning line, if there is one. The others wander."""
    chance = random.Random(seed)
    number = seeded_number(seed, chance)
    game = Reference(GAMES[slug].rules, number, slug == TRIPEAKS and chance.random() < 0.3)
    for move in analysis.solve_deal(GAMES[slug], number).moves or [] if seed % 10 == 0 else []:
        game.play(move)
    while len(game.reports) < 60 and not game.rules.is_won(game.position):
        wander(game, chance, TARGETS[slug])
    return game


def seeded_klondike(rules, seed):
    """Mostly by the suggested moves, which lead to wins and to dead ends."""
    chance = random.Random(seed)
    game = Reference(rules, seeded_number(seed, chance))
    while len(game.reports) < 250 and not rules.is_won(game.position):
        if not game.position.stock and not game.position.waste:
            game.play(DRAW)
        if chance.random() < 0.7 and (move := rules.suggest(game.position)):
            game.play(move)
        else:
            wander(game, chance, TARGETS[RUSSIAN_POINT])
    return game


def detour(game, chance, targets, length):
    for _ in range(length):
        if game.rules.is_won(game.position):
            return
        if chance.random() < 0.1 and game.rules.notation.fullmatch(DRAW):
            game.play(DRAW)
        elif move := chance.random() < 0.3 and game.rules.suggest(game.position):
            game.play(move)
        else:
            wander(game, chance, targets)


def walks_with_detours(rules, targets):
    """The recorded walks, since some of them win. Each detour is undone, but for a last one that may get stuck."""
    for seed, walk in enumerate(vectors.rows(f"walks-{rules.slug}")):
        chance, game = random.Random(seed), Reference(rules, walk["number"])
        line = [step["move"] for step in walk["steps"]]
        while game.count < len(line):
            if chance.random() < 0.1:
                detour(game, chance, targets, 10)
                agree = [move == step[0] for move, step in zip(line, game.steps[1:], strict=False)]
                game.travel([*agree, False].index(False))
            else:
                game.play(line[game.count])
        game.travel(0)
        game.travel(min(len(line), 40))
        detour(game, chance, targets, 150)
        yield game


def compare(games, *modules):
    """Counts the refusals and statuses that came up."""
    seen = Counter()
    command = ["node", IMPORT_ROOT / "tests/client/transcribe.js", *modules]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as node:
        for seed, game in enumerate(games):
            print(json.dumps(game.script), file=node.stdin, flush=True)
            for index, (theirs, ours) in enumerate(zip(json.loads(node.stdout.readline()), game.reports, strict=True)):
                assert theirs == ours, f"seed {seed}, step {index}"
            for outcome, (_, _, status, finishing, _) in game.reports[1:]:
                seen.update([outcome.get("rule"), status, "finishing" if finishing else None])
    return seen


@pytest.mark.parametrize("slug", [RUSSIAN_POINT, TRIPEAKS])
def test_the_module_reports_what_the_server_would(slug):
    seen = compare(seeded_game(slug, seed) for seed in range(GAMES_EACH))
    assert seen.keys() >= {"won", "stuck", "stock_empty", "card_not_available", *REFUSALS[slug]}
    assert bool(seen["finishing"]) == (slug == RUSSIAN_POINT)


@pytest.mark.parametrize("draw_count", [1, 3])
def test_klondikes_module_reports_what_the_server_would(draw_count):
    rules = Klondike(draw_count)
    seen = compare(seeded_klondike(rules, seed) for seed in range(KLONDIKES_EACH))
    refusals = REFUSALS[RUSSIAN_POINT] - {"build_in_suit"} | {"build_alternating", "stock_empty", "card_not_available"}
    assert seen.keys() >= {"won", "stuck", "finishing", *refusals}


def test_the_examples_module_reports_what_its_golf_would(monkeypatch):
    monkeypatch.syspath_prepend(IMPORT_ROOT / "docs/example")
    golf = importlib.import_module("solitaire_golf.game").GOLF

    def seeded_golf(seed):
        chance = random.Random(seed)
        game = Reference(golf.rules, seeded_number(seed, chance))
        for move in analysis.solve_deal(golf, game.script["number"]).moves or [] if seed % 20 == 0 else []:
            game.play(move)
        detour(game, chance, TARGETS[TRIPEAKS], 100)
        return game

    seen = compare(map(seeded_golf, range(GOLFS)), golf.js_rules)
    assert seen.keys() >= {"won", "stuck", "stock_empty", "card_not_available", "not_adjacent"}


def test_freecells_module_reports_what_the_server_would():
    seen = compare(walks_with_detours(FreeCell(), ["", ">f", *(f">{target}" for target in (*range(8), *CELLS))]))
    refusals = {"not_a_run", "not_on_top", "foundation_order", "cell_to_cell", "cell_taken", "run_too_long"}
    refusals |= {"card_not_available", "no_target", "same_pile", "build_alternating"}
    assert seen.keys() >= {"won", "stuck", "finishing", *refusals}


def test_pyramids_module_reports_what_the_server_would():
    seen = compare(walks_with_detours(Pyramid(), [*["", ">f"] * 26, *(f"+{card}" for card in RANK_OF)]))
    refusals = {"card_not_available", "not_thirteen", "no_target", "several_partners", "no_turns_left"}
    assert seen.keys() >= {"won", "stuck", *refusals}


def test_spiders_module_reports_what_the_server_would():
    targets = [f"@{source}{target}" for source in range(10) for target in ("", f">{source}", ">0", ">9")]
    seen = compare(game for suit_count in (1, 2, 4) for game in walks_with_detours(Spider(suit_count), targets))
    refusals = {"card_not_available", "no_target", "same_pile", "build_down", "stock_empty", "pile_empty"}
    assert seen.keys() >= {"won", "stuck", *refusals}
