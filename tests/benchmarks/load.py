"""Real games, one move a request, against `manage.py up` on loopback, with /healthz measured in the same run.

    python -m tests.benchmarks.load [--players 100] [--seconds 20] [--stored-games 10000 1000000] [--refill]

Registered players take pool deals and play them to ranked wins, so starting games and writing results are part of the
load, and of the CPU that is put down to a move.
"""

import argparse
import asyncio
import contextlib
import functools
import json
import os
import statistics
import time
from pathlib import Path

from games import analysis
from games.registry import GAMES
from tests.benchmarks.made_up import ADD_USERS
from tests.e2e.harness import Stack, eventually
from tests.e2e.remote import RemotePlayer, count, query
from tests.players import BOTH_GAMES

POOL = 500
ROUNDS = 4  # the two loads take turns, so that a busy moment of the machine falls on both
NO_REAL_LIMIT = ",".join(f"{name}=999999999/60" for name in ("register", "sessions", "moves"))

STORE_GAMES = f"""
    WITH owners AS ({ADD_USERS})
    INSERT INTO games_gamesession (
        id, user_id, game, deal, number, face_up, difficulty, ranked, created_at, status, version, moves, move_count,
        move_times, moves_made, undos, best_run, updated_at, finished_at, last_request, previous_move_count, hints,
        hint_line, idempotency_key, idempotent_request
    )
    SELECT gen_random_uuid(), id, 'tripeaks', 'random', n, false, '', true, now(), 'abandoned', 24,
        trim(repeat('draw ', 23)), 23, array_fill(1000::bigint, ARRAY[23]), 23, 0, 0, now(), now(), '', 23, 0,
        '', '', ''
    FROM owners, generate_series(1, 20) n
"""


class Exchange(asyncio.Protocol):
    """One request on one connection, as sync workers close it. Bare, so that the client takes little of the CPU."""

    def __init__(self, request, reply):
        self.request, self.reply, self.received = request, reply, b""

    def connection_made(self, transport):
        transport.write(self.request)

    def data_received(self, data):
        self.received += data

    def connection_lost(self, error):
        self.reply.set_result(self.received)


class Load:
    def __init__(self, stack):
        self.stack, self.latencies, self.errors, self.wins = stack, [], 0, 0
        self.seconds, self.cpu = 0.0, dict.fromkeys(("web", "postgres", "redis"), 0.0)

    async def send(self, target, token="", body=None, *, timed=True):
        data = json.dumps(body) if body else ""
        head = f"Authorization: Bearer {token}\r\nContent-Type: application/json\r\n" if token else ""
        request = f"{target} HTTP/1.1\r\nHost: localhost\r\n{head}Content-Length: {len(data)}\r\n\r\n{data}".encode()
        loop, started = asyncio.get_running_loop(), time.perf_counter()
        reply = loop.create_future()
        await loop.create_connection(lambda: Exchange(request, reply), "127.0.0.1", self.stack.address.port)
        received = await reply
        if timed:
            self.latencies.append(time.perf_counter() - started)
        if not received.startswith(b"HTTP/1.1 20"):
            self.errors += 1
            return None
        return json.loads(received.partition(b"\r\n\r\n")[2])

    def run(self, steps, seconds):
        async def repeat(step, deadline):
            while time.perf_counter() < deadline:
                await step(self)

        async def all_at_once():
            await asyncio.gather(*(repeat(step, started + seconds) for step in steps))

        before, started = {name: cpu_seconds(self.stack, name) for name in self.cpu}, time.perf_counter()
        asyncio.run(asyncio.wait_for(all_at_once(), seconds + 60))
        self.seconds += time.perf_counter() - started
        for name in self.cpu:
            self.cpu[name] += cpu_seconds(self.stack, name) - before[name]

    @property
    def rate(self):
        return len(self.latencies) / self.seconds

    def report(self, name):
        cuts = statistics.quantiles(self.latencies, n=100)
        each = {part: 1000 * seconds / len(self.latencies) for part, seconds in self.cpu.items()}
        parts = ", ".join(f"{part} {ms:.2f}" for part, ms in each.items())
        print(
            f"  {name:8} {self.rate:5.0f}/s  p50 {1000 * cuts[49]:4.0f} ms  p99 {1000 * cuts[98]:4.0f} ms  "
            f"CPU {sum(each.values()):.2f} ms ({parts})  {self.errors} errors"
        )


class Gamer:
    def __init__(self, stack, game):
        self.token, self.game, self.session = RemotePlayer.signed_up(stack).token, game, None

    async def __call__(self, load):
        session = self.session
        if not session or session["status"] == "won":
            wish = {"game": self.game, "deal": "winnable"}
            self.session = await load.send("POST /api/v1/sessions", self.token, wish, timed=False)
            return
        line = winning_line(self.game, session["number"])
        body = {"version": session["version"], "moves": [line[session["move_count"]]]}
        self.session = await load.send(f"POST /api/v1/sessions/{session['id']}/moves", self.token, body)
        load.wins += bool(self.session and self.session["status"] == "won")


@functools.cache
def winning_line(game, number):
    return analysis.solve_deal(GAMES[game], number).moves


def cpu_seconds(stack, name):
    """Of a child of `up` and its own children, living or ended."""
    ticks = 0
    for pid in (stack.pid(name), *stack.subprocesses(name)):
        with contextlib.suppress(FileNotFoundError, ProcessLookupError):
            ticks += sum(map(int, Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[11:15]))
    return ticks / os.sysconf("SC_CLK_TCK")


def measure(stack, gamers, seconds, title):
    health, moves = Load(stack), Load(stack)
    for _ in range(ROUNDS):
        health.run([lambda load: load.send("GET /healthz")] * len(gamers), seconds / ROUNDS / 2)
        moves.run(gamers, seconds / ROUNDS)
    print(f"{title}: moves run at 1/{health.rate / moves.rate:.1f} of the /healthz rate, with {moves.wins} wins")
    health.report("/healthz")
    moves.report("moves")


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--players", type=int, default=100)
    parser.add_argument("--seconds", type=float, default=20, help="of play, for each measurement")
    parser.add_argument("--stored-games", type=int, nargs="+", default=[10_000])
    parser.add_argument("--refill", action="store_true", help="measure again while the worker refills the pool")
    parser.add_argument("--throttling", choices=["on", "off"], default="on", help="on counts, but refuses nothing")
    options = parser.parse_args()
    env = {"SOLITAIRE_THROTTLING": options.throttling, "SOLITAIRE_RATE_LIMITS": NO_REAL_LIMIT, "WEB_CONCURRENCY": ""}
    with Stack(SOLITAIRE_POOL_SIZE=str(POOL), **env) as stack:
        eventually(lambda: count(stack, "games_deal") == 2 * POOL)
        gamers = [Gamer(stack, game) for game in (BOTH_GAMES * options.players)[: options.players]]
        Load(stack).run(gamers, 3)
        for stored in sorted(options.stored_games):
            query(stack, STORE_GAMES, max(0, stored - count(stack, "games_gamesession")) // 20)
            query(stack, "VACUUM ANALYZE")
            query(stack, "CHECKPOINT")
            measure(stack, gamers, options.seconds, f"{stored:,} stored games")
        if options.refill:
            measure_during_refill(stack, gamers, options.seconds)


def measure_during_refill(stack, gamers, seconds):
    stack.env["SOLITAIRE_POOL_SIZE"] = "1000000"
    stack.restart()
    before = count(stack, "games_deal")
    measure(stack, gamers, seconds, "During a refill")
    print(f"  the worker proved {count(stack, 'games_deal') - before} deals meanwhile")


if __name__ == "__main__":
    main()
