// The deal in the page's URL, so that a link gives the same cards.

import { setAddress } from "../ui/history.js";
import { asPasted } from "../ui/pasted.js";

export const BAD_NUMBER = `A deal number is a whole number from 1 to ${Number.MAX_SAFE_INTEGER}.`;

export function parseDealNumber(text) {
  // As people type or paste one: after a #, in groups of three, or in the wide digits of East Asian keyboards.
  const written = text.normalize("NFKC").trim().replace(/^#\s*/, "");
  const digits = /^\d{1,3}([ ,.'’]\d{3})+$/.test(written) ? written.replace(/\D/g, "") : written;
  return /^\d+$/.test(digits) && Number.isSafeInteger(+digits) && +digits > 0 ? +digits : null;
}

/** A round or a practice game has no link of its own: the daily's would lead to the real attempt. */
export function linkTo({ game, date, number, contest, practice = false, face_up }) {
  const deal = { ...(date ? { daily: date } : { deal: number }), ...(face_up && { face_up: "1" }) };
  const query = { game, ...(!contest && !practice && deal) };
  return new URL(`?${new URLSearchParams(query)}`, location.href).href;
}

/** The history entry also holds the session, so that each tab comes back to its own game. */
export function writeAddress(session, { push }) {
  setAddress({ session: session.id }, linkTo(session), { push });
}

/** `wish` is the request for the deal that the URL names, if it names one. */
export function readAddress() {
  const query = asPasted(new URLSearchParams(location.search));
  const [game, date, deal] = ["game", "daily", "deal"].map((name) => query.get(name));
  const number = deal === null ? null : parseDealNumber(deal);
  const which = date ? { deal: "daily", date } : number && { number };
  return {
    game,
    wish: which && { ...which, face_up: query.get("face_up") === "1" },
    hasBadNumber: deal !== null && !number,
    session: history.state?.session,
  };
}
