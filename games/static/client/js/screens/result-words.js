// A finished game's outcome in words, the same on every screen.

import { gameNamed, games } from "../api/catalogue.js";
import { search } from "../api/searches.js";
import { counted, duration } from "../ui/format.js";

/** @import { Session, Status } from "./shapes.js" */

/** @type {Record<string, string>} */
const WHY_NOT = {
  voided: "an operator has voided it",
  held: "it is held until an operator has looked at it",
  offline: "it was played offline",
  chosen_deal: "the deal was chosen by its number",
  practice: "it was practice",
  closed: "its leaderboard had closed",
  seen_before: "you have been dealt these cards more than once",
  hints: "you took a hint",
  guest: "you are a guest. It will count once you have an account",
};

/** @type {Record<Status, string>} */
const STATUS_NAMES = {
  not_started: "Not played",
  playing: "Started",
  stuck: "Started",
  won: "Won",
  abandoned: "Given up",
};

/** @type {(status: Status, ranked: boolean) => string} */
export const outcomeName = (status, ranked) => (status === "won" && !ranked ? "Won, unranked" : STATUS_NAMES[status]);

/** How a player did in one round of a contest. */
export function roundFacts({ status, counted: counts, hints, time_ms, moves }) {
  const time = status === "won" && duration(time_ms);
  return [outcomeName(status, counts), time, counted(moves, "move"), counted(hints, "hint")]
    .filter(Boolean)
    .join(" · ");
}

/** @param {{ game: string, face_up: boolean }} played */
export const modeName = ({ game, face_up }) => `${gameNamed(game)?.name ?? game}${face_up ? ", face up" : ""}`;

/** Rows of statistics, with the variants of a family together. @type {(rows: any[]) => any[]} */
export const inOrderOfGames = (rows) => games.flatMap(({ slug }) => rows.filter(({ game }) => game === slug));

/** What a win counted for, or why it did not. Empty until the server has the win. @param {Session} session */
export function resultText({ result, date, contest }) {
  if (!result) return "";
  const { ranked, why_not, rank, total, streak } = result;
  if (!ranked) return why_not in WHY_NOT ? `Not ranked: ${WHY_NOT[why_not]}.` : "Not ranked.";
  const board = contest ? "in this contest" : date ? "on this daily" : "by wins";
  const place = rank ? `You are number ${rank} of ${total} ${board}.` : "It is ranked.";
  return streak?.current > 1 ? `${place} ${counted(streak.current, "day")} in a row.` : place;
}

/** @param {{ par: number | null, par_proved: boolean }} deal */
export function parSentence({ par, par_proved }) {
  if (!par) return "";
  return `Par is ${counted(par, "move")}, the fewest ${par_proved ? "that can" : "known to"} win.`;
}

/**
 * Of a finished game that the server has. Empty if it is not known.
 * @type {(session: Session, signal: AbortSignal) => Promise<string>}
 */
export const parText = ({ id }, signal) => search("GET", `/sessions/${id}/par`, { signal }).then(parSentence, () => "");
