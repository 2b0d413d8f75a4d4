// Sends what the player does in one game, in order and one request at a time. What piles up goes as one batch.

import { api } from "../api/account.js";

const LARGEST_BATCH = 100;

export const isOver = (session) => session.finished_at !== null;

export class ActionQueue {
  #waiting = [];
  #draining = null;

  /** `listener` has `changed(session)`, `replaced(session)`, `hinted(hint)`, `refused(problem)`, `failed(problem)`. */
  constructor(session, listener) {
    this.session = session;
    this.listener = listener;
  }

  /** `kind` is a route under the session, or "read". Settles, and never rejects, once the action is dealt with. */
  push(kind, value = 1) {
    return new Promise((settle) => {
      this.#waiting.push({ kind, value, settle });
      this.#draining ??= Promise.resolve().then(() => this.#drain());
    });
  }

  get idle() {
    return this.#draining ?? Promise.resolve();
  }

  async #drain() {
    while (this.#waiting.length) {
      const { kind } = this.#waiting[0];
      const batch = this.#waiting.slice(0, LARGEST_BATCH);
      const firstOther = batch.findIndex((action) => action.kind !== kind);
      if (firstOther > 0) batch.length = firstOther;
      try {
        if (!isOver(this.session))
          await this.#send(
            kind,
            batch.map((action) => action.value),
          );
        this.#settle(batch);
      } catch (problem) {
        this.#recover(problem, batch);
      }
    }
    this.#draining = null;
  }

  async #send(kind, values) {
    const { id, version, move_count, redo_count } = this.session;
    if (kind === "read") return this.#catchUp(await api("GET", `/sessions/${id}`).catch(() => this.session));
    // Every hint is counted, so this one request is not repeated.
    if (kind === "hint") return this.#hinted(await api("POST", `/sessions/${id}/hint`));
    const body = { version };
    if (kind === "moves") body.moves = values;
    if (kind === "undo" || kind === "redo") {
      body.steps = Math.min(
        values.reduce((sum, steps) => sum + steps),
        kind === "undo" ? move_count : redo_count,
      );
      if (!body.steps) return;
    }
    // The server knows an exact repeat, so after a lost reply this is sent again as it is, without later taps.
    this.session = await api("POST", `/sessions/${id}/${kind}`, { body, patient: true });
    this.listener.changed(this.session);
  }

  async #hinted(hint) {
    if (hint.version !== this.session.version) await this.#send("read");
    this.session = { ...this.session, hints: hint.hints };
    if (hint.version === this.session.version) this.listener.hinted(hint);
  }

  #catchUp(session) {
    if (session.version === this.session.version) return;
    this.session = session;
    this.listener.replaced(session);
    // What is waiting was meant for a table that no longer exists.
    this.#settle(this.#waiting);
  }

  #recover(problem, batch) {
    if (problem.code === "illegal_move") {
      // A batch is all or nothing, so the rest of it stays in the queue and goes again.
      this.listener.refused(problem);
      return this.#settle([batch[problem.index]]);
    }
    if (problem.code === "stale_version") this.#catchUp(problem.session);
    else this.listener.failed(problem);
    this.#settle(batch[0].kind === "hint" ? batch : this.#waiting);
    if (problem.code === "game_over") this.push("read");
  }

  #settle(actions) {
    this.#waiting = this.#waiting.filter((action) => !actions.includes(action));
    for (const action of actions) action.settle();
  }
}
