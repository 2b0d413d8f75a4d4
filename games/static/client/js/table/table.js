// Shows a game's board, and animates the events that lead to the next one. It knows no rules.

import { DRAW, FOUNDATION, parseMove } from "../rules.js";
import { fill, h, prefersStillness } from "../ui/dom.js";
import { slotsOf, stacksOf, tallyOf, turnsWasteOver } from "./boards.js";
import { layOut } from "./layout.js";
import { Stack } from "./stack.js";
import { inSteps } from "./steps.js";

const FLIGHT_MS = 260;
const EVENT_MS = 90;
const LONGEST_REPLY_MS = 2200;
const DEAL_STAGGER_MS = 14;
const RUN_STAGGER_MS = 35;

const isEmpty = (stack) => !stack.top;

export class Table {
  stacks = [];
  element = h("div.table");
  /** Called whenever cards have changed places. */
  onChange = () => {};
  /** A board does not say whether the waste may be turned over. */
  mayDraw = () => true;
  #turns = Promise.resolve();
  /** How many boards are waiting to be shown. */
  #waiting = 0;
  #stopWaiting = () => {};
  #tally = h("p.tally");
  #board;
  #size = { width: 0, height: 0 };

  constructor(frame) {
    this.frame = frame;
    frame.append(this.element);
    new ResizeObserver(() => this.#fit()).observe(frame);
  }

  /** Starts afresh. `dealt` flies the cards in from the stock. */
  open(game, board, dealt = false) {
    return this.#showNext(() => {
      this.game = game;
      this.stacks = slotsOf(game).map((slot, level) => new Stack(slot, level));
      fill(
        this.element,
        this.stacks.map((stack) => stack.element),
        this.#tally,
      );
      this.#match(board);
      this.#fit();
      if (dealt) this.#flyIn();
    });
  }

  /** Plays the events, and ends on the board. */
  play(events, board) {
    return this.#showNext(async () => {
      const steps = inSteps(events);
      let [lifted, done] = [[], 0];
      for (const step of steps) {
        if (this.#isRunGoingHome(step[0]) && !this.#waiting && this.#flightMs) {
          await this.#sendRunHome(step[0], board);
          done++;
          continue;
        }
        for (const event of step) lifted.push(...this.#apply(event, events.slice(++done), board));
        if (done === events.length || this.#waiting || !this.#flightMs) continue;
        this.#arrange(this.#flightMs, lifted);
        lifted = [];
        await this.#wait(Math.min(EVENT_MS, LONGEST_REPLY_MS / steps.length));
      }
      this.#match(board);
      this.#arrange(this.#flightMs, lifted);
    });
  }

  #isRunGoingHome(event) {
    return event.cards?.length > 1 && this.stackFor(event.to).slot.kind === "foundation";
  }

  /** The run is first seen whole, and then leaves card by card from its top. */
  async #sendRunHome(event, board) {
    await this.#wait(FLIGHT_MS);
    const pieces = this.#apply(event, [], board).reverse();
    this.#arrange(this.#flightMs, pieces, RUN_STAGGER_MS);
    if (!this.#waiting) await this.#wait(pieces.length * RUN_STAGGER_MS + FLIGHT_MS);
  }

  /** The board before it skips its remaining pauses, so that a tap never waits for an animation. */
  #showNext(step) {
    this.#waiting++;
    this.#stopWaiting();
    return this.inTurn(() => {
      this.#waiting--;
      return step();
    });
  }

  #wait(ms) {
    return new Promise((resolve) => {
      this.#stopWaiting = () => resolve(undefined);
      setTimeout(resolve, ms);
    });
  }

  /** Runs a step once the animations before it have been played. */
  inTurn(step) {
    const done = this.#turns.then(step);
    this.#turns = done.catch(() => {});
    return done;
  }

  /** Lets dragged cards go to wherever they belong. */
  release(pieces) {
    for (const piece of pieces) piece.held = false;
    this.#arrange(this.#flightMs, pieces);
  }

  /** The stack that an event or a move means by this id. Where it may mean any foundation, the card's suit decides. */
  stackFor(id, card) {
    const meant = this.stacks.filter(({ slot }) => slot.id === id || (id === FOUNDATION && slot.kind === "foundation"));
    return (
      meant.find(({ slot, top }) => (slot.suit ?? top?.card?.[1]) === card?.[1]) ?? meant.find(isEmpty) ?? meant[0]
    );
  }

  /** The stack that an element is part of, and its piece if it is part of a card. */
  at(element) {
    const stack = this.stacks.find((stack) => stack.element.contains(element));
    return { stack, piece: stack?.pieces.find((piece) => piece.element.contains(element)) };
  }

  /** The piece that a move takes: of twins in one slot, the upper. @param {Partial<import("../rules.js").Move>} move */
  pieceFor({ card, from }) {
    const sources = this.stacks.filter(({ slot }) => !from || slot.id === from);
    return sources.flatMap((stack) => stack.pieces.filter((piece) => piece.card === card && stack.gives(piece))).at(-1);
  }

  /** Puts the focus where the keyboard left off. */
  focus() {
    /** @type {HTMLElement} */ (this.element.querySelector('[tabindex="0"]'))?.focus({ preventScroll: true });
  }

  refuse(piece) {
    piece?.shake(this.#flightMs);
  }

  /** Lights up a move's cards and its target. With no move, puts the lights out. */
  pointOut(move) {
    for (const element of this.element.querySelectorAll(".hinted, .aimed")) element.classList.remove("hinted", "aimed");
    if (!move) return;
    const parts = parseMove(this.game.slug, move);
    const source = move === DRAW ? this.stackFor("stock")?.cover : this.pieceFor(parts)?.element;
    source?.classList.add("hinted");
    source?.scrollIntoView({ block: "nearest" });
    if (parts.partner) this.pieceFor({ card: parts.partner })?.element.classList.add("hinted");
    const target = parts.to && this.stackFor(parts.to, parts.card);
    if (target) (target.top?.element ?? target.base).classList.add("aimed");
  }

  get #flightMs() {
    return prefersStillness() || document.hidden ? 0 : FLIGHT_MS;
  }

  /** Returns the pieces that changed slots. */
  #apply(event, later, board) {
    if (event.type !== "move") {
      this.stackFor(event.at).top?.turn(event.card ?? null, this.#flightMs);
      return [];
    }
    const pieces = this.#sourceOf(event, later, board).take(event.cards.length);
    const target = this.stackFor(event.to, event.cards[0]);
    // The events name the cards of a waste that is turned over, since the player has seen them.
    const showing = board.stock_cards ?? board.slots?.stock ?? [];
    const goesFaceDown = target.isStock && !showing.includes(event.cards[0]);
    target.add(pieces);
    pieces.forEach((piece, index) => {
      piece.held = false;
      piece.turn(goesFaceDown ? null : event.cards[index], this.#flightMs);
    });
    return pieces;
  }

  /** An undo does not name a card that it hides again, so its foundation is one whose top card leaves unnamed. */
  #sourceOf({ from, cards: [card] }, later, board) {
    const candidates = this.stacks.filter(({ slot }) => slot.id === from);
    if (card || candidates.length === 1) return this.stackFor(from, card);
    const staying = stacksOf(this.game.slug, board);
    const named = later.flatMap((event) => event.cards ?? []);
    const leavesUnnamed = ({ slot, pieces, top }) =>
      pieces.length > staying.get(slot.key).length && !named.includes(top.card);
    return candidates.find(leavesUnnamed) ?? candidates[0];
  }

  #match(board) {
    this.#board = board;
    const cards = stacksOf(this.game.slug, board);
    for (const stack of this.stacks) stack.match(cards.get(stack.slot.key) ?? []);
    fill(
      this.#tally,
      tallyOf(board).map(([name, value]) => h("span", `${name} `, h("b", value), " ")),
    );
  }

  #fit() {
    if (!this.game) return;
    // Not clientWidth, which a scroll bar would change.
    this.#size = { width: this.frame.offsetWidth, height: this.frame.clientHeight };
    this.#arrange(0);
  }

  #arrange(ms, lifted = [], staggerMs = 0) {
    const cards = new Map(this.stacks.map((stack) => [stack.slot, stack.cards]));
    this.layout = layOut(cards, this.#size.width, this.#size.height, this.#tally.hasChildNodes());
    this.element.style.setProperty("--w", `${this.layout.card.width}px`);
    this.element.style.setProperty("--h", `${this.layout.card.height}px`);
    this.element.classList.toggle("compact", this.layout.compact);
    this.element.classList.toggle("tiny", this.layout.tiny);
    let lowest = 0;
    for (const stack of this.stacks) {
      stack.spots(this.layout).forEach((spot, depth) => {
        const piece = stack.pieces[depth];
        const turn = lifted.indexOf(piece);
        piece.moveTo(spot, ms, { lifted: turn >= 0, delay: Math.max(0, turn) * staggerMs });
        lowest = Math.max(lowest, spot.y);
      });
      stack.placeMarks(this.layout);
      stack.describe(stack.slot.covered_by.some((id) => this.stackFor(id).top));
    }
    this.element.style.height = `${lowest + this.layout.card.height + 4}px`;
    this.stackFor("stock")?.describeDraw(turnsWasteOver(this.#board) && this.mayDraw());
    const { x, y, isNarrow } = this.layout.tally;
    Object.assign(this.#tally.style, { left: `${x}px`, top: `${y}px` });
    this.#tally.classList.toggle("narrow", isNarrow);
    this.onChange();
  }

  #flyIn() {
    const stock = this.layout.corners.get((this.stackFor("stock") ?? this.stacks[0]).slot);
    const pieces = this.stacks.filter((stack) => !stack.isStock).flatMap((stack) => stack.pieces);
    pieces.sort((a, b) => a.spot.y - b.spot.y);
    pieces.forEach((piece, index) => {
      const { spot } = piece;
      piece.moveTo({ ...spot, ...stock }, 0);
      piece.moveTo(spot, this.#flightMs, { delay: index * DEAL_STAGGER_MS });
    });
  }
}
