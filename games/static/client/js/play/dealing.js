// Decides which session goes on the table: a new deal, a link's deal, or the game that the player left.

import { api, user } from "../api/account.js";
import { gameNamed, games } from "../api/catalogue.js";
import { recall, remember } from "../storage.js";
import { hideToast, toast } from "../ui/messages.js";
import { BAD_NUMBER, readAddress, writeAddress } from "./address.js";
import { queue, show, whileBusy } from "./current.js";
import { isOver } from "./queue.js";

const lastPlayedKey = (slug) => `session.${user.id}.${slug}`;
let turns = Promise.resolve();

/** One at a time, and only after the moves already made have been sent. */
function open(find) {
  hideToast();
  const opened = turns.then(async () => {
    await queue?.idle;
    const session = await find();
    remember("game", session.game);
    remember(lastPlayedKey(session.game), session.id);
    writeAddress(session);
    await show(session);
  });
  turns = opened.catch(() => {});
  return whileBusy(opened);
}

function create(body) {
  // Not randomUUID, which a page served over plain HTTP lacks.
  const headers = { "Idempotency-Key": crypto.getRandomValues(new Uint32Array(4)).join("-") };
  return api("POST", "/sessions", { body, headers, patient: true });
}

/** Null if it is gone, or is another player's. */
async function read(id) {
  try {
    return id ? await api("GET", `/sessions/${id}`, { patient: true }) : null;
  } catch (problem) {
    if (problem.status === 404) return null;
    throw problem;
  }
}

/** The most recently played first, and those with no move last. */
async function openSessions(game) {
  const { results } = await api("GET", "/sessions", { query: { game, status: "open", limit: 100 }, patient: true });
  return results.sort((a, b) => !a.version - !b.version || Date.parse(b.updated_at) - Date.parse(a.updated_at));
}

async function lastOrNew(game) {
  const last = await read(recall(lastPlayedKey(game)));
  if (last) return isOver(last) ? create({ game }) : last;
  return (await openSessions(game))[0] ?? create({ game });
}

/** Null if the player must decide first: a mere link should not spend the one attempt, or start its clock. */
async function linkedDaily(game, wish) {
  const daily = await api("GET", `/games/${game}/daily/${encodeURIComponent(wish.date)}`, { patient: true });
  if (daily.session) return read(daily.session);
  return daily.open || user.is_guest ? null : create({ game, ...wish });
}

async function linkedNumber(game, wish) {
  const isSame = (session) => session.number === wish.number && session.face_up === wish.face_up;
  return (await openSessions(game)).find(isSame) ?? create({ game, ...wish });
}

/** `giveUp` ends the game that was on screen, once the new one is sure. */
export function deal(wish, { giveUp = false } = {}) {
  const earlier = queue;
  return whileBusy(open(() => create(wish)).then(() => giveUp && earlier.push("abandon")));
}

export const resume = (id) => open(() => api("GET", `/sessions/${id}`));

export const switchTo = (game) => open(() => lastOrNew(game));

/** At the start, and when the player changes. `offerDaily` gets the game of a linked daily that was not started. */
export function followAddress(offerDaily) {
  return open(async () => {
    const address = readAddress();
    const game = (gameNamed(address.game) ?? gameNamed(recall("game")) ?? games[0]).slug;
    const own = await read(address.session);
    // A game that a guest was merely dealt should not hide the one that the account left off at.
    const isNewcomer = queue && own?.version === 0 && !own.date && own.deal !== "number";
    if (isNewcomer) return (await openSessions(game)).find((session) => session.version) ?? own;
    if (own) return own;
    if (address.hasBadNumber) toast(BAD_NUMBER);
    if (address.game && address.game !== game) toast("That link names a game that is not here.");
    else if (address.wish && !address.session) {
      try {
        const linked = await (address.wish.date ? linkedDaily : linkedNumber)(game, address.wish);
        if (linked) return linked;
        offerDaily(gameNamed(game));
      } catch (problem) {
        if (problem.status === 401) throw problem;
        toast(problem.message);
      }
    }
    return lastOrNew(game);
  });
}
