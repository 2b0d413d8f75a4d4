// A game that this device dealt is sent as imports, each longer than the last, since only an import carries times.
//
// An import can only add to the moves that the server has. Taking some of those back is left to `/undo`.

import { mostImportedMoves } from "./record.js";

/** @import { Action, GameRecord, Request } from "./record.js" */

const PATH = "/sessions/import";
const DAY_MS = 86_400_000;

/** @param {Request | null} request */
export const isImport = (request) => request?.path === PATH;

/**
 * The import of as many unsent actions as one can carry, or null if the first of them must go another way.
 * @type {(record: GameRecord) => Request | null}
 */
export function nextImport(record) {
  if (!record.uploaded) return importOf(record, record.unsent.length);
  return record.session.offline ? importBeyond(record, record.session.move_count, 0) : null;
}

/**
 * An import that can take the place of the unanswered one, whether or not that has arrived. Null if there is none.
 * @type {(record: GameRecord) => Request | null}
 */
export function longerImport(record) {
  const { request } = record;
  return isImport(request) ? importBeyond(record, request.body.moves.length, request.covers) : null;
}

/**
 * The server may have `stored` moves, which the first `covered` unsent actions lead to.
 * @type {(record: GameRecord, stored: number, covered: number) => Request | null}
 */
function importBeyond(record, stored, covered) {
  const { unsent, moves, times } = record;
  // The last release kept no times once a game was uploaded, and did not note what an undo took back.
  if (times.length !== moves?.length || unsent.some(({ kind, undone }) => kind === "undo" && !undone)) return null;
  let [count, covers] = [stored, 0];
  for (let index = covered; index < unsent.length; index++) {
    const { kind, move } = unsent[index];
    count += move ? 1 : kind === "undo" ? -1 : 0;
    if (count < stored || count > mostImportedMoves(record.session.game)) break;
    // The server ignores an import that neither adds a move nor ends the game, and its undos with it.
    if (count > stored || kind === "abandon") covers = index + 1;
  }
  return covers ? importOf(record, covers) : null;
}

/** The game as it stood after the first unsent actions. @type {(record: GameRecord, covers: number) => Request} */
function importOf(record, covers) {
  const { id, game, number, face_up, started_at, undos } = record.session;
  const line = record.moves.map((move, index) => ({ move, ms: record.times[index] }));
  for (const { move, undone } of record.unsent.slice(covers).reverse()) {
    if (undone) line.push(undone);
    else if (move) line.pop();
  }
  const countOf = (/** @type {Action["kind"]} */ wanted) =>
    record.unsent.slice(0, covers).filter(({ kind }) => kind === wanted).length;
  const play = {
    moves: line.map(({ move }) => move),
    move_times_ms: line.map(({ ms }) => ms),
    undos: undos + countOf("undo"),
    abandoned: countOf("abandon") > 0,
  };
  return { path: PATH, body: { id, game, number, face_up, started_at, ...play }, covers };
}

/**
 * After an import was refused for its times: the game is moved so that it ends now.
 * @type {(record: GameRecord, now: number) => GameRecord}
 */
export function retimed(record, now) {
  const { session, request } = record;
  // A clock that was set right during the game makes one move seem to have taken years.
  const capped = (/** @type {number[]} */ times) => times.map((ms) => Math.min(ms, DAY_MS));
  const [times, move_times_ms] = [capped(record.times), capped(request.body.move_times_ms)];
  const started_at = new Date(now - Math.max(0, ...times, ...move_times_ms)).toISOString();
  const body = { ...request.body, started_at, move_times_ms };
  return { ...record, session: { ...session, started_at }, times, request: { ...request, body, isRetimed: true } };
}
