// The drawing on a card. Ranks and suits are shapes of our own, so they look the same whatever fonts there are.

import { h, symbol } from "../ui/dom.js";

const pairs = (...rows) =>
  rows.flatMap((y) => [
    [0, y],
    [1, y],
  ]);
const middles = (...rows) => rows.map((y) => [0.5, y]);

// Where the pips go, as fractions of the area below the index.
const PIPS = {
  2: middles(0.1, 0.9),
  3: middles(0, 0.5, 1),
  4: pairs(0.1, 0.9),
  5: [...pairs(0, 1), ...middles(0.5)],
  6: pairs(0, 0.5, 1),
  7: [...pairs(0, 0.5, 1), ...middles(0.25)],
  8: [...pairs(0, 0.5, 1), ...middles(0.25, 0.75)],
  9: [...pairs(0, 1 / 3, 2 / 3, 1), ...middles(0.5)],
  T: [...pairs(0, 1 / 3, 2 / 3, 1), ...middles(1 / 6, 5 / 6)],
};

export const suitSymbol = (suit, className = "suit") => symbol(`suit-${suit}`, className);

const colourOf = (suit) => ("DH".includes(suit) ? "red" : "black");

export function cardIndex([rank, suit]) {
  return h(
    `span.index.${colourOf(suit)}`,
    symbol(`rank-${rank}`, rank === "T" ? "numeral ten" : "numeral"),
    suitSymbol(suit),
  );
}

function pip(suit, [x, y]) {
  const element = suitSymbol(suit, "pip");
  Object.assign(element.style, { left: `${x * 100}%`, top: `${y * 100}%` });
  return element;
}

export function cardFace(card) {
  const [rank, suit] = card;
  const picture = "JQK".includes(rank)
    ? h("span.court", symbol(`court-${rank}`, "emblem"), suitSymbol(suit))
    : [
        suitSymbol(suit, "large"),
        rank in PIPS &&
          h(
            "span.pips",
            PIPS[rank].map((place) => pip(suit, place)),
          ),
      ];
  return h(`span.face.${colourOf(suit)}`, cardIndex(card), picture);
}
