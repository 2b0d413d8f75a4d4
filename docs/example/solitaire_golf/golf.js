// Golf, as in rules.py. The server puts this file beside its own games' modules, so it imports as they do.

import { addGame, CARD, DRAW, moved, rankOf, refuse } from "../rules.js";
import { dealPiles, pileSlots, pilesOn, WASTE, withUnknown } from "./piles.js";

const [PILES, ROWS] = [7, 5];
const DEALT_TO = Array.from({ length: PILES * ROWS }, (_, index) => index % PILES);

const follows = (card, other) => Math.abs(rankOf(card) - rankOf(other)) === 1;
const pileUnder = ({ piles }, card) => piles.findIndex((pile) => pile.at(-1) === card);
const isWon = ({ piles }) => piles.every((pile) => !pile.length);

function legalMoves(position) {
  const tops = position.piles.flatMap((pile) => pile.slice(-1));
  const plays = tops.filter((card) => follows(card, position.waste.at(-1))).map((card) => `${card}>${WASTE}`);
  return [...plays.sort(), ...(position.stock.length && !isWon(position) ? [DRAW] : [])];
}

function score(position) {
  const cleared = PILES * ROWS - position.piles.flat().length;
  return cleared + (isWon(position) ? position.stock.length : 0);
}

addGame("golf", {
  notation: new RegExp(`^(${DRAW}|${CARD}(>${WASTE})?)$`),
  legalMoves,
  isWon,

  deal(deck) {
    const [piles, [first, ...stock]] = dealPiles(DEALT_TO, deck);
    return { piles, waste: [first], stock };
  },

  fromBoard: (board) => ({
    piles: pilesOn(board, PILES).piles,
    waste: board.slots[WASTE],
    stock: withUnknown(board.slots.stock),
  }),

  view: (position) => ({
    slots: {
      ...pileSlots({ piles: position.piles, faceDown: Array(PILES).fill(0) }),
      [WASTE]: [...position.waste],
      stock: position.stock.map(() => null),
    },
    score: score(position),
  }),

  resolve(position, move) {
    if (move === DRAW) {
      return position.stock.length ? DRAW : refuse("stock_empty", "The stock is out, and there is no second pass.");
    }
    const [card, top] = [move.slice(0, 2), position.waste.at(-1)];
    if (pileUnder(position, card) < 0) refuse("card_not_available", `${card} is not the top card of a pile.`);
    if (!follows(card, top)) refuse("not_adjacent", `${card} is not one rank above or below ${top}.`);
    return `${card}>${WASTE}`;
  },

  apply(position, move) {
    const { piles, waste, stock } = position;
    if (move === DRAW) {
      return [{ piles, waste: [...waste, stock[0]], stock: stock.slice(1) }, [moved([stock[0]], "stock", WASTE)]];
    }
    const card = move.slice(0, 2);
    const source = pileUnder(position, card);
    const left = piles.map((pile, index) => (index === source ? pile.slice(0, -1) : pile));
    return [{ piles: left, waste: [...waste, card], stock }, [moved([card], source, WASTE)]];
  },

  isStuck: (position) => !isWon(position) && !legalMoves(position).length,
  finishingMoves: () => [],
});
