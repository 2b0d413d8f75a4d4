// The game on screen: joins its queue to the table.

import { user } from "../api/account.js";
import { gameNamed } from "../api/catalogue.js";
import { signal } from "../signal.js";
import { Hand } from "../table/hand.js";
import { listenToKeys } from "../table/keyboard.js";
import { listenToPointers } from "../table/pointer.js";
import { Table } from "../table/table.js";
import { eventsText, spelledOut } from "../table/words.js";
import { byId } from "../ui/dom.js";
import { dealName } from "../ui/format.js";
import { announce, hideToast, toast } from "../ui/messages.js";
import { ActionQueue } from "./queue.js";

export let game = null;
export let queue = null;
/** The table has come to show this session. */
export const shown = signal();
export const hinted = signal();

const table = new Table(byId("table"));
const hand = new Hand(table, {
  legalMoves: () => queue.session.legal_moves,
  tapsMove: () => user.settings.autoplay || !game.options.includes("autoplay"),
  play: (move) => act("moves", move),
});
listenToPointers(table, hand);
listenToKeys(table, hand);

let unfinished = 0;

export async function whileBusy(work) {
  unfinished++;
  byId("play").ariaBusy = true;
  try {
    return await work;
  } finally {
    byId("play").ariaBusy = --unfinished > 0;
  }
}

/** Settles when the table shows the outcome. */
export function act(kind, value) {
  return queue && whileBusy(queue.push(kind, value).then(() => table.inTurn(() => {})));
}

export async function show(session) {
  game = gameNamed(session.game);
  const mine = new ActionQueue(session, {});
  // A game that has left the screen may still be sending its last moves.
  for (const [name, handler] of Object.entries(LISTENER)) {
    mine.listener[name] = (detail) => queue === mine && handler(detail);
  }
  queue = mine;
  hand.putBack();
  await table.open(game, session.board, session.version === 0);
  announce(`${game.name}. ${dealName(session)}.`);
  shown.emit(session);
}

async function advance(session) {
  hand.putBack();
  table.pointOut(null);
  await table.play(session.events, session.board);
  if (session.id === queue.session.id) shown.emit(session);
}

const LISTENER = {
  changed(session) {
    hideToast();
    announce(eventsText(game, session.events));
    advance(session);
  },
  replaced(session) {
    toast("This game went on somewhere else. Here is where it stands.");
    advance(session);
  },
  hinted(hint) {
    table.inTurn(() => {
      table.pointOut(hint.move);
      hinted.emit(hint);
    });
  },
  refused({ move, detail, rule }) {
    if (rule === "game_won") return;
    const [card, target] = move.split(">");
    table.refuse(card);
    // A shake is enough for a tap, but a drag shows that the player expected it to work.
    (target || rule === "autoplay_off" ? toast : announce)(spelledOut(detail));
  },
  failed(problem) {
    if (problem.status !== 401) toast(problem.message);
  },
};
