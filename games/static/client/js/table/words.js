// Cards, slots, moves and events in words.

import { capitalised, counted } from "../ui/format.js";

export const RANKS = "A23456789TJQK";
const RANK_NAMES = { A: "ace", T: "10", J: "jack", Q: "queen", K: "king" };
const SUIT_NAMES = { C: "clubs", D: "diamonds", H: "hearts", S: "spades" };
const MOST_EVENTS_TOLD = 10;

export const cardName = ([rank, suit]) => `${RANK_NAMES[rank] ?? rank} of ${SUIT_NAMES[suit]}`;

/** The server's messages use its notation. */
export const spelledOut = (text) =>
  capitalised(text.replace(/\b[2-9ATJQK][CDHS]\b/g, (card) => `the ${cardName(card)}`));

export function slotName({ id, kind, suit }) {
  if (kind === "pile") return `pile ${Number(id) + 1}`;
  if (kind === "tableau") return `place ${Number(id) + 1}`;
  return suit ? `${SUIT_NAMES[suit]} foundation` : kind;
}

function placeName(game, id) {
  const slot = game.geometry.slots.find((slot) => slot.id === id);
  return slot.kind === "pile" || slot.kind === "tableau" ? slotName(slot) : `the ${slot.kind}`;
}

export function moveText(game, move) {
  const [card, target] = move.split(">");
  return target ? `${cardName(card)} to ${placeName(game, target)}` : "draw from the stock";
}

function eventText(game, event) {
  if (event.type === "flip") return `${cardName(event.card)} turns up`;
  if (event.type === "hide") return "a card turns face down";
  const [card, ...carried] = event.cards;
  const load = carried.length ? ` with ${counted(carried.length, "more card")}` : "";
  return `${card ? cardName(card) : "a card"}${load} to ${placeName(game, event.to)}`;
}

export function eventsText(game, events) {
  const told = events.slice(0, MOST_EVENTS_TOLD).map((event) => `${capitalised(eventText(game, event))}.`);
  const rest = events.length - told.length;
  return [...told, ...(rest ? [`And ${rest} more.`] : [])].join(" ");
}
