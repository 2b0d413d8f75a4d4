import json
from pathlib import Path

FOLDER = Path(__file__).parent


def rows(name):
    return [json.loads(line) for line in (FOLDER / f"{name}.jsonl").read_text().splitlines()]


def verdicts(slug):
    return json.loads((FOLDER / f"verdicts-{slug}.json").read_text())
