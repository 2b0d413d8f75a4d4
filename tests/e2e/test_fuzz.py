"""schemathesis against our own schema. FUZZ_EXAMPLES and FUZZ_SEED make a longer or another run."""

import json
import os
import subprocess
import sys

from tests.e2e.remote import RemotePlayer
from tests.players import BOTH_GAMES

CHECKS = "not_a_server_error,status_code_conformance,content_type_conformance,response_schema_conformance"
# These would end the fuzzer's own sign-in, after which it would only test the 401.
SIGN_OUT = "logout|deleteMe|revokeToken"
# Real ids, versions and moves, so that requests get as far as the rules.
CONFIG = """
[dictionaries]
sessions = { values = SESSIONS }
versions = { values = [0, 0, 1, 2] }
moves = { values = ["draw", "AS", "AH>f", "3C>6", "KS>0", "5C>w", "QH"] }

[[operations]]
include-path-regex = "/sessions/"
[operations.parameters]
"path.id" = { dictionary = "sessions", probability = 0.9 }
"body.version" = { dictionary = "versions", probability = 0.8 }
"body.moves[*]" = { dictionary = "moves", probability = 0.8 }
"""


def fuzz(stack, folder, *options):
    player = RemotePlayer.signed_up(stack)
    sessions = [player.start(game, number=1)["id"] for game in BOTH_GAMES]
    (folder / "schemathesis.toml").write_text(CONFIG.replace("SESSIONS", json.dumps(sessions)))
    command = [sys.executable, "-m", "schemathesis.cli", "run", f"{stack.url}/api/schema", f"--checks={CHECKS}"]
    command += [f"--seed={os.environ.get('FUZZ_SEED', 1)}", f"--max-examples={os.environ.get('FUZZ_EXAMPLES', 15)}"]
    command += [f"--header=Authorization: Bearer {player.token}", "--phases=examples,coverage,fuzzing"]
    command += ["--generation-database=none", "--request-timeout=60", "--suppress-health-check=all", "--no-color"]
    done = subprocess.run([*command, *options], cwd=folder, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout[-8000:] + done.stderr[-2000:]
    return player


def test_nothing_that_a_client_sends_breaks_the_contract(stack, tmp_path):
    player = fuzz(stack, tmp_path, f"--exclude-operation-id-regex={SIGN_OUT}")
    assert player.get("/me").status_code == 200
    fuzz(stack, tmp_path, f"--include-operation-id-regex={SIGN_OUT}")
    assert '"status": 500' not in stack.log()
