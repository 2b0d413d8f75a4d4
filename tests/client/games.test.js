// The games that are added by a module in rules/.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { loadGames } from "../../games/static/client/js/api/catalogue.js";
import { MODULES } from "../../games/static/client/js/play/rulebooks.js";
import "./all-rules.js";
import { certainMoves, Game, isWellFormed, parseMove, writeMove } from "../../games/static/client/js/rules.js";
import { remember } from "../../games/static/client/js/storage.js";
import { vectors } from "./vectors.js";
import { beginOffline, seeded } from "./world.js";

const numbered = (prefix, lists) => lists.map((cards, index) => [prefix + index, cards]);
const alone = (card) => (card ? [card] : []);

/** The slots that a player sees of a position in the vectors. Pyramid is the game with a `tableau`. */
function slotsOf({ piles = [], down = [], tableau, cells = [], foundations = [], stock, waste }) {
  const seen = piles.map((pile, index) => pile.map((card, depth) => (depth < down[index] ? null : card)));
  return Object.fromEntries([
    ...numbered("", tableau?.map(alone) ?? seen),
    ...numbered("c", cells.map(alone)),
    ...numbered("f", foundations),
    ...(stock ? [["stock", stock.map((card, index) => (tableau && !index ? card : null)).reverse()]] : []),
    ...(waste ? [["w", waste]] : []),
  ]);
}

for (const slug of Object.keys(MODULES)) {
  test(`${slug} deals match the vectors`, () => {
    for (const { number, ...deal } of vectors(`deals-${slug.replace("klondike-3", "klondike")}`)) {
      const game = new Game(slug, number);
      const down = deal.stock && deal.piles?.map((pile) => pile.length - 1);
      assert.deepEqual(game.board.slots, { ...game.board.slots, ...slotsOf({ ...deal, down }) });
      const drawn = [];
      while (game.board.slots.stock?.length) drawn.push(...game.play("draw").filter(({ from }) => from === "stock"));
      assert.deepEqual(
        drawn.flatMap(({ cards }) => cards),
        deal.stock ?? [],
      );
    }
  });

  test(`${slug} offers the legal moves of the recorded walks, and spells them`, () => {
    for (const { number, steps, won, final } of vectors(`walks-${slug}`)) {
      const game = new Game(slug, number);
      for (const { legal, move } of steps) {
        assert.deepEqual(game.legalMoves, legal);
        assert.equal(writeMove(slug, parseMove(slug, move)), move);
        game.play(move);
      }
      assert.deepEqual([game.board.slots, game.status === "won"], [slotsOf(final), won]);
    }
  });

  test(`${slug}: certain moves are legal, and name only cards that the board showed`, () => {
    const pick = seeded(2);
    let [cut, batched] = [0, 0];
    for (let number = 1; number <= 40; number++) {
      const game = new Game(slug, number);
      while (game.moves.length < 120 && game.legalMoves.length) {
        const { board } = game;
        const moves = [];
        while (moves.length < 5 && game.legalMoves.length) {
          const move = pick(game.legalMoves);
          moves.push(pick([move, move.split(">")[0]]));
          game.play(moves.at(-1));
        }
        game.undo(moves.length);
        const certain = certainMoves(slug, board, moves);
        for (const [index, move] of certain.entries()) {
          game.play(move);
          assert.ok(move.startsWith(moves[index]));
          assert.ok((move.match(/\b\w[CDHS]\b/g) ?? []).every((card) => JSON.stringify(board).includes(card)));
        }
        cut += certain.length < moves.length;
        batched += certain.length > 1;
      }
    }
    assert.ok(batched > 100);
    assert.ok(slug === "freecell" ? cut === 0 : cut > 50);
  });
}

test("a second Spider draw is not certain if the first may have cleared a pile", () => {
  const { slots, score } = new Game("spider-1", 1).board;
  const drawsOn = (ranks) => {
    const board = { slots: { ...slots, 4: [...ranks].map((rank) => `${rank}C`) }, score };
    return certainMoves("spider-1", board, ["draw", "draw", "draw"]).length;
  };
  assert.deepEqual(["KQJT98765432", "KQJT9876543", "KQJT98765422"].map(drawsOn), [1, 2, 3]);
});

test("a game's notation says whether it has pairs, twins or a draw", () => {
  const shapes = (slug) => ["5H+8S", "7H@3", "draw"].filter((move) => isWellFormed(slug, move));
  assert.deepEqual(["pyramid", "spider-2", "freecell", "unknown"].map(shapes), [
    ["5H+8S", "draw"],
    ["7H@3", "draw"],
    [],
    [],
  ]);
  assert.deepEqual(parseMove("unknown", "5H+8S"), { card: "5H", from: null, to: null, partner: "8S" });
});

test("a long game of draw three that was dealt offline reaches the server whole", async (context) => {
  const results = [{ slug: "klondike-3", runs_long: true }];
  context.mock.method(globalThis, "fetch", async () => Response.json({ results }));
  remember("catalogue", results);
  await loadGames();
  const { server, device, queue, id } = beginOffline(undefined, "klondike-3", 1);
  for (let draws = 0; draws < 1200; draws++) queue.push("moves", "draw");
  queue.push("moves", "AS");
  await queue.send();
  device.isDown = false;
  await queue.send();
  assert.deepEqual(server.moves(id), [...Array(1200).fill("draw"), "AS>f"]);
  assert.deepEqual(queue.session.board, server.session(id).board);
});

test("the client lists every file that a game's module imports", () => {
  const importsOf = (name) => {
    const source = readFileSync(new URL(`../../games/static/client/js/rules/${name}`, import.meta.url), "utf8");
    return [...source.matchAll(/^import .* from "\.\/(.+)";$/gm)].map(([, imported]) => imported);
  };
  for (const files of Object.values(MODULES)) {
    assert.deepEqual(new Set([files[0], ...files.flatMap(importsOf)]), new Set(files));
  }
});
