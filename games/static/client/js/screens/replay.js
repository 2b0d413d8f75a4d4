// A game, move by move.

import { gameNamed, recheckGames } from "../api/catalogue.js";
import { Problem } from "../api/http.js";
import { DRAW } from "../rules.js";
import { checkCanShow, turnsWasteOver } from "../table/boards.js";
import { Table } from "../table/table.js";
import { moveText } from "../table/words.js";
import { setAvailable, stepper } from "../ui/controls.js";
import { fill, h } from "../ui/dom.js";
import { capitalised, percent } from "../ui/format.js";
import { openSheet } from "../ui/sheet.js";
import { namesPart } from "./names.js";
import { isError, oddsChart } from "./odds-chart.js";

/** @import { Child } from "../ui/dom.js" */
/** @import { GradedMove, Replay } from "./shapes.js" */

const GRADE_NAMES = { best: "Best", good: "Good", mistake: "Mistake", blunder: "Blunder" };

/** @param {Replay} replay */
export function replayViewer({ game: slug, moves, boards }) {
  const game = gameNamed(slug);
  if (!game) {
    recheckGames(); // It is newer than the list on this device.
    throw new Problem({ code: "outdated", detail: "This page does not know that game yet." });
  }
  checkCanShow(game);
  const frame = h("div.replay");
  const table = new Table(frame);
  table.mayDraw = () => moves.some(({ move }, played) => move === DRAW && turnsWasteOver(boards[played]));
  table.element.inert = true;
  const caption = h("p.caption", { "aria-live": "polite" });
  const slider = h("input", { type: "range", max: moves.length, "aria-label": "Move" });
  slider.addEventListener("input", () => goTo(slider.valueAsNumber));
  const timeline = h("div.timeline", slider);
  const steps = stepper(timeline, ["Previous move", () => goTo(at - 1)], ["Next move", () => goTo(at + 1)]);
  /** How many moves have been played. */
  let at = Number.NaN;
  /** @type {GradedMove[]} */
  let grades = [];
  /** @type {ReturnType<typeof oddsChart> | undefined} */
  let chart;
  /** @type {string | undefined} */
  let alternative;

  /** @type {(move: string, played: number) => string} */
  const textOf = (move, played) => moveText(game, move, boards[played]);

  /** @param {GradedMove} graded */
  function gradeText(graded) {
    const { index, grade, chance, best_move, best_chance } = graded;
    const better = isError(graded) && `. ${capitalised(textOf(best_move, index))}: ${percent(best_chance)}`;
    return [h("b", { class: `grade ${grade}` }, GRADE_NAMES[grade]), `: ${percent(chance)}`, better || " to win"];
  }

  function describe() {
    chart?.mark(at);
    if (alternative) return fill(caption, `Instead of move ${at + 1}: ${textOf(alternative, at)}`);
    if (!at) return fill(caption, "The deal", grades[0] && h("span", `${percent(grades[0].best_chance)} to win`));
    const played = `Move ${at} of ${moves.length}: ${textOf(moves[at - 1].move, at - 1)}`;
    fill(caption, played, grades[at - 1] && h("span", gradeText(grades[at - 1])));
  }

  /**
   * @param {number} played
   * @param {string} [instead] A move to light up in that position.
   */
  function goTo(played, instead) {
    if (!boards[played]) return;
    if (played === at + 1) table.play(moves[at].events, boards[played]);
    else if (played !== at) table.open(game, boards[played]);
    table.inTurn(() => table.pointOut(instead));
    [at, alternative, slider.valueAsNumber] = [played, instead, played];
    setAvailable(steps.back, at > 0);
    setAvailable(steps.on, at < moves.length);
    describe();
  }

  /** @param {GradedMove[]} graded */
  function showGrades(graded) {
    grades = graded;
    chart = oddsChart(graded, goTo);
    timeline.prepend(chart.element);
    describe();
  }

  goTo(0);
  return { goTo, showGrades, position: () => at, frame, caption, parts: [frame, steps.element, caption] };
}

/**
 * Someone else's game.
 * @param {Child} title
 * @param {(signal: AbortSignal) => Promise<Replay>} read
 */
export function openReplay(title, read, { forAnyone = false } = {}) {
  const content = namesPart(async (signal) => replayViewer(await read(signal)).parts);
  openSheet(title, content.element, { size: "full", forAnyone });
}
