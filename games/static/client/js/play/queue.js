// Takes what the player does in one game, and sends it in order, one request at a time.
//
// The stored record is the only state. Every change reads it, changes it and writes it back with no wait between, so
// tabs share a game, and a reload loses nothing. Two tabs may send the same request: the server applies it once.

import { IllegalMove } from "../rules.js";
import { copyOf, settle, steeredTo } from "./conflicts.js";
import { hasUnsent, isOver, needsReplay, played, recordOf, sessionOf } from "./record.js";
import { answered, nextRequest, withoutFirst } from "./requests.js";
import { isImport, longerImport, retimed } from "./uploads.js";

export { isOver };

/** @import { Action, GameRecord, Request } from "./record.js" */
/**
 * @typedef {object} Surroundings
 * @property {(method: string, path: string, options?: object) => Promise<any>} api
 * @property {{read(id: string): GameRecord | null, write(record: GameRecord): void, remove(id: string): void}} store
 * @property {() => any} player
 * @property {() => number} now
 * @property {(queue: ActionQueue, news: News, detail?: any) => void} tell
 */
/**
 * `changed`: the table must follow (events). `confirmed`: the server agrees with it. `refused`: an illegal move.
 * `settled`: a conflict (a Settlement). `failed`: sending has stopped (a Problem). `sending`: `isSending` has changed.
 * @typedef {"changed" | "confirmed" | "refused" | "settled" | "failed" | "sending"} News
 */

const CONFLICTS = ["stale_version", "import_conflict"];
const isSame = (one, other) => JSON.stringify(one) === JSON.stringify(other);

export class ActionQueue {
  /** What the table should show. */
  session;
  /** Why sending last stopped with actions left, if it did. */
  failure = null;
  #record;
  #with;
  #draining = null;
  #refreshes = 0;
  /** Whom to call once the action with this ticket has been dealt with. */
  #waiting = new Map();

  /** @param {GameRecord} record @param {Surroundings} surroundings */
  constructor(record, surroundings) {
    this.id = record.session.id;
    this.#with = surroundings;
    this.#see(record);
  }

  /** @returns {GameRecord} */
  get record() {
    return this.#with.store.read(this.id) ?? this.#record;
  }

  get isSending() {
    return this.#draining !== null || this.#refreshes > 0;
  }

  /**
   * Settles, and never rejects, once `session` shows the outcome: at once, unless the server referees the game.
   * @param {Action["kind"]} kind
   * @param {any} [value] A move or tap, or a number of steps.
   */
  async push(kind, value = 1) {
    this.followOtherTabs();
    if (isOver(this.session)) return;
    const { record } = this;
    if (!record.moves) return this.#pushToReferee(record, kind, value);
    const circumstances = { now: this.#with.now(), autoComplete: this.#with.player().settings.auto_complete };
    try {
      const outcome = played(record, kind, kind === "moves" ? [value] : value, circumstances);
      if (outcome.record.unsent.length === record.unsent.length) return;
      this.#write(outcome.record);
      if (kind !== "import") this.#tell("changed", outcome.events);
      this.send();
    } catch (refusal) {
      this.#refuse(value, refusal);
    }
  }

  /** Settles when nothing is left to send, or sending has stopped. */
  send() {
    if (!this.#draining && hasUnsent(this.record)) {
      this.#draining = Promise.resolve().then(() => this.#drain());
      this.#tell("sending");
    }
    return this.#draining ?? Promise.resolve();
  }

  /** Catches up with other devices. If the server cannot say, the game goes on as it is. */
  async refresh() {
    this.followOtherTabs();
    if (hasUnsent(this.record) || !this.record.uploaded) return this.send();
    const before = this.record.session;
    // Asked in another player's name, the server would say that the game is gone.
    const isUnchanged = () => this.#isMine && !hasUnsent(this.record) && this.record.session.version === before.version;
    this.#refreshes++;
    this.#tell("sending");
    try {
      const session = await this.#with.api("GET", `/sessions/${this.id}`);
      const theirs = session.version !== before.version && (await this.#recordOf(session));
      if (!isUnchanged()) return;
      if (theirs) return this.#settle(theirs);
      this.#write({ ...this.record, session });
      this.#tell("confirmed");
    } catch (problem) {
      if (problem.status === undefined) throw problem;
      if (problem.status === 404 && isUnchanged()) this.#settle(null);
    } finally {
      this.#refreshes--;
      this.#tell("sending");
    }
  }

  followOtherTabs() {
    const [before, { record }] = [this.#record, this];
    if (!isSame(record, before)) this.#show(() => this.#see(record));
  }

  /** A hint changes this count, and not the version. */
  countHints(hints) {
    this.#write({ ...this.record, session: { ...this.record.session, hints } });
  }

  /** Ends a conflict: with the moves that were set aside, or without. Returns their copy, if the game is over by now. */
  chooseAside(isWanted) {
    const { aside, asideTimes, ...rest } = this.record;
    const [record, now] = [{ ...rest, aside: null }, this.#with.now()];
    const isOpen = !isOver(this.session);
    const copy = aside && isWanted && !isOpen ? copyOf(record, aside, now, asideTimes) : null;
    if (copy) this.#with.store.write(copy);
    this.#write(aside && isWanted && isOpen ? steeredTo(record, aside, now, asideTimes) : record);
    this.#tell("changed", []);
    this.send();
    return copy;
  }

  #pushToReferee(record, kind, value) {
    const ticket = Math.random();
    const actions = kind === "moves" ? [{ kind, move: value, ticket }] : Array(value).fill({ kind, ticket });
    const dealtWith = new Promise((resolve) => this.#waiting.set(ticket, resolve));
    this.#write({ ...record, unsent: [...record.unsent, ...actions] });
    this.send();
    return dealtWith;
  }

  async #drain() {
    this.failure = null;
    try {
      while (this.#isMine && hasUnsent(this.record)) {
        const request = this.record.request ?? this.#prepare();
        if (request) await this.#deliver(request);
      }
    } catch (problem) {
      this.failure = problem;
      this.#tell("failed", problem);
    }
    this.#draining = null;
    this.#release([]);
    this.#tell("sending");
  }

  #prepare() {
    const { record } = this;
    try {
      const request = nextRequest(record);
      this.#write(request.path ? { ...record, request } : withoutFirst(record, request.covers));
    } catch (refusal) {
      this.#refuse(record.unsent[0].move, refusal);
      this.#write(withoutFirst(record, 1));
    }
    return this.record.request;
  }

  /** @param {Request} request */
  async #deliver(request) {
    const sender = this.#with.player().id;
    // While this tab waits, another may take the same reply in, or another player may sign in.
    const isStillDue = () => isSame(this.record.request, request) && this.#with.player().id === sender;
    const body = () => {
      // An import has no version, so a late repeat would bring back moves that another tab has undone since.
      if (!isStillDue()) throw new Error("The request has been overtaken.");
      const longer = longerImport(this.record);
      if (longer) this.#write({ ...this.record, request: (request = longer) });
      return request.body;
    };
    let reply;
    try {
      reply = await this.#with.api("POST", request.path, { body, patient: true });
    } catch (problem) {
      return isStillDue() ? this.#recover(problem, isStillDue) : undefined;
    }
    if (!isStillDue()) return;
    const { record } = this;
    // A repeated import is answered with the game as it is now, which may have gone on elsewhere.
    if (isImport(request) && reply.move_count !== request.body.moves.length) return this.#catchUp(reply, isStillDue);
    if (record.moves) return this.#show(() => this.#write(answered(record, reply)));
    this.#write(answered(record, reply));
    this.#tell("changed", reply.events);
  }

  async #recover(problem, isStillDue) {
    const { record } = this;
    if (CONFLICTS.includes(problem.code) && problem.session) return this.#catchUp(problem.session, isStillDue);
    if (problem.code === "game_over") return this.#catchUp(record.session, isStillDue);
    if (problem.code === "import_conflict" || (problem.status === 404 && record.uploaded)) return this.#settle(null);
    const wasRefused = problem.status === 400 || problem.status === 422;
    if (wasRefused && !record.moves) {
      const [move, rule] = [record.unsent[0].move ?? "", problem.rule ?? problem.code];
      this.#tell("refused", { move, rule, detail: problem.message });
      return this.#write(withoutFirst(record, record.request.covers));
    }
    if (problem.code === "impossible_time" && !record.request.isRetimed) {
      // This device's clock was wrong, and the reply has just set it.
      return this.#write(retimed(record, this.#with.now()));
    }
    throw problem;
  }

  async #catchUp(session, isStillDue) {
    const theirs = await this.#recordOf(session, true);
    if (isStillDue()) this.#settle(theirs);
  }

  async #recordOf(session, patient = false) {
    const replay = needsReplay(session)
      ? await this.#with.api("GET", `/sessions/${this.id}/replay`, { patient })
      : null;
    return recordOf(session, this.record.owner, replay);
  }

  #settle(theirs) {
    const settlement = settle(this.record, theirs, this.#with.now());
    if (settlement.copy) this.#with.store.write(settlement.copy);
    if (settlement.record) this.#write(settlement.record);
    else {
      this.#see(withoutFirst(this.record, Infinity));
      this.#with.store.remove(this.id);
    }
    this.#tell("settled", settlement);
  }

  #refuse(move, refusal) {
    if (!(refusal instanceof IllegalMove)) throw refusal;
    this.#tell("refused", { move, rule: refusal.rule, detail: refusal.message });
  }

  /** Makes a change that usually leaves the table as it is. */
  #show(change) {
    const onTable = () => [this.session.board, this.session.status, this.session.move_count, this.#record.aside];
    const before = onTable();
    change();
    if (isSame(onTable(), before)) this.#tell("confirmed");
    else this.#tell("changed", []);
  }

  get #isMine() {
    return this.record.owner === this.#with.player()?.id;
  }

  #write(record) {
    this.#with.store.write(record);
    this.#see(record);
  }

  #see(record) {
    this.#record = record;
    this.session = sessionOf(record);
    this.#release(record.unsent);
  }

  /** @param {Action[]} unsent */
  #release(unsent) {
    for (const [ticket, resolve] of this.#waiting) {
      if (unsent.some((action) => action.ticket === ticket)) continue;
      this.#waiting.delete(ticket);
      resolve();
    }
  }

  /** @param {News} news @param {any} [detail] */
  #tell(news, detail) {
    this.#with.tell(this, news, detail);
  }
}
