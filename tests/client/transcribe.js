// Plays the games on standard input with the rules module, and prints all that it reports, one game a line.
// tests/browser/check_rules.py compares that with the Python rules. The arguments are the files of packages' modules.

import { readFileSync } from "node:fs";
import { createInterface } from "node:readline";
import "./all-rules.js";
import { Game, IllegalMove } from "../../games/static/client/js/rules.js";

// A package's module imports as if it lay in rules/, where the server puts it.
const FOLDER = new URL("../../games/static/client/js/rules/", import.meta.url);
for (const file of process.argv.slice(2)) {
  const source = readFileSync(file, "utf8").replace(/from "(\..+)"/g, (_, path) => `from "${new URL(path, FOLDER)}"`);
  await import(`data:text/javascript,${encodeURIComponent(source)}`);
}

function outcomeOf(game, [action, value]) {
  try {
    return { events: game[action](value) };
  } catch (refusal) {
    if (!(refusal instanceof IllegalMove)) throw refusal;
    return { rule: refusal.rule, message: refusal.message };
  }
}

for await (const line of createInterface(process.stdin)) {
  const { slug, number, faceUp, actions } = JSON.parse(line);
  const game = new Game(slug, number, { faceUp });
  const state = () => [game.board, game.legalMoves, game.status, game.finishingMoves, game.moves.at(-1) ?? null];
  console.log(JSON.stringify([state(), ...actions.map((action) => [outcomeOf(game, action), state()])]));
}
