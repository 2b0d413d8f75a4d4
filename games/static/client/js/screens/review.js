// One of my finished games, with the word of the solver, which sees every card, and of the coach, which does not.

import { api } from "../api/account.js";
import { gameNamed } from "../api/catalogue.js";
import { search } from "../api/searches.js";
import { saved } from "../play/unsent.js";
import { moveText } from "../table/words.js";
import { button } from "../ui/controls.js";
import { fill, h } from "../ui/dom.js";
import { counted, dealName } from "../ui/format.js";
import { remotePart } from "../ui/remote.js";
import { openSheet } from "../ui/sheet.js";
import { isError } from "./odds-chart.js";
import { replayViewer } from "./replay.js";
import { parText, resultText } from "./result-words.js";
import { openShare } from "./share.js";

/** @import { Analysis, Replay, Session } from "./shapes.js" */
/** @typedef {ReturnType<typeof replayViewer>} Viewer */

const POLL_MS = 1500;
const MOST_POLLS = 40;
/** @type {Record<string, string>} */
const CAUSES = {
  deal: "Lost to the deal.",
  luck: "Lost to luck: the cards in view gave no warning.",
  mistake: "Lost to a mistake, not to luck.",
};

/**
 * @param {Replay} replay
 * @param {any} review
 * @param {Viewer} viewer
 */
function lossVerdict(replay, { deal_verdict, verdict, losing_move }, viewer) {
  if (verdict === "winnable") return "The game could still be won when you gave it up.";
  if (deal_verdict === "lost") return "This deal could never be won. It was not your play.";
  if (!losing_move) return "The solver could not tell where this game was decided.";
  const { index, move, better_move } = losing_move;
  const text = moveText(gameNamed(replay.game), move, replay.boards[index]);
  viewer.goTo(index + 1);
  return [
    `With every card known, move ${index + 1} lost the game: ${text}. `,
    better_move && button("Show what kept the win", () => viewer.goTo(index, better_move), "text"),
  ];
}

/**
 * @param {Analysis} analysis
 * @param {Viewer} viewer
 */
function coachVerdict({ accuracy, lost_to, moves }, viewer) {
  const errors = moves.filter(isError);
  const tallies = ["mistake", "blunder"].map((grade) => {
    const count = errors.filter((move) => move.grade === grade).length;
    return count && counted(count, grade);
  });
  const nextError = () => viewer.goTo((errors.find(({ index }) => index >= viewer.position()) ?? errors[0]).index + 1);
  const title = "How much of the odds of winning your choices kept, judged by the cards that you could see";
  return [
    accuracy !== null && [
      h("strong", { title }, `Accuracy ${Math.round(accuracy)}%`),
      `, ${tallies.filter(Boolean).join(", ") || "no mistakes"}. `,
    ],
    CAUSES[lost_to],
    " ",
    errors.length > 0 && h("button.text", { type: "button", onclick: nextError }, "Next mistake"),
  ];
}

/**
 * The worker makes the analysis, so it is asked for until it is there or the sheet closes.
 * @param {string} path
 * @param {Viewer} viewer
 * @param {AbortSignal} signal
 */
function coachLine(path, viewer, signal) {
  const line = h("p.coach");

  async function ask(polls = 0) {
    fill(line, "The coach is working out the odds…");
    try {
      /** @type {Analysis} */
      const analysis = await api("GET", path, { signal });
      if (analysis.pending && polls === MOST_POLLS) throw new Error("The coach is busy.");
      if (analysis.pending) return void setTimeout(ask, POLL_MS, polls + 1);
      if (analysis.moves.length) viewer.showGrades(analysis.moves);
      fill(line, coachVerdict(analysis, viewer));
    } catch (problem) {
      fill(
        line,
        `${problem.message} `,
        button("Try again", () => ask(), "text"),
      );
    }
  }

  ask();
  return line;
}

/** @param {Session} session */
export function openReview(session) {
  const path = `/sessions/${session.id}`;
  const content = remotePart(async (signal) => {
    await saved(session.id, { signal });
    /** @type {Replay} */
    const replay = await api("GET", `${path}/replay`, { signal });
    const [isWon, isSecret] = [replay.status === "won", replay.number === null];
    const viewer = replayViewer(replay);
    let verdict;
    if (isWon) {
      const [par, latest] = await Promise.all([parText(session, signal), api("GET", path, { signal })]);
      const undone = replay.undos ? `, and undid ${replay.undos} more` : "";
      verdict = [`You won in ${counted(replay.move_count, "move")}${undone}.`, par, resultText(latest)].join(" ");
    } else if (isSecret) verdict = "You gave this game up.";
    else verdict = lossVerdict(replay, await search("GET", `${path}/review`, { signal }), viewer);
    const coach = isSecret
      ? h("p.coach", "This deal is analysed once its leaderboard has closed.")
      : replay.moves.length > 0 && coachLine(`${path}/analysis`, viewer, signal);
    return [h("div.verdict", h("p", verdict), coach), viewer.parts];
  });
  const action = session.practice ? undefined : { icon: "share", label: "Share", run: () => openShare(session) };
  openSheet(`Review · ${dealName(session)}`, content.element, { size: "full", action });
}
