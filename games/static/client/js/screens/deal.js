// About the deal on the table: its link, its verdict, and ways to leave it.

import { search } from "../api/searches.js";
import { linkTo } from "../play/address.js";
import { act, game, queue } from "../play/current.js";
import { deal } from "../play/dealing.js";
import { isOver } from "../play/queue.js";
import { confirm } from "../ui/confirm.js";
import { button } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { form } from "../ui/form.js";
import { dealName, hasOneAttempt } from "../ui/format.js";
import { linkField } from "../ui/link.js";
import { closeSheet, openSheet } from "../ui/sheet.js";
import { openContest } from "./contest.js";
import { isOfTodaysDaily, practiceButton, practise } from "./practice.js";
import { parSentence } from "./result-words.js";
import { openReview } from "./review.js";
import { openShare } from "./share.js";

/** @import { Session } from "./shapes.js" */

/** @param {number} number */
function verdictQuestion(number) {
  async function lookUp(_, signal) {
    const found = await search("GET", `/games/${game.slug}/deals/${number}`, { signal });
    if (found.pending) return "The solver is still searching. Ask again in a few seconds.";
    if (found.verdict === "winnable") return `Yes. It is rated ${found.difficulty}. ${parSentence(found)}`.trim();
    return found.verdict === "lost" ? "No. No order of moves wins it." : "The solver could not tell.";
  }

  return h("div.question", form([], "Can it be won?", lookUp, "plain"));
}

/** @param {AbortSignal} signal */
async function restart(signal) {
  /** @type {Session} */
  const session = queue.session;
  const giveUp = !isOver(session) && !hasOneAttempt(session);
  const question = {
    title: "Start it again?",
    text: "This game counts as given up, and the new one is not ranked. Undo also takes you back, and loses nothing.",
    action: "Give up and restart",
  };
  if (giveUp && session.version > 0 && !(await confirm(question))) return;
  await deal({ game: session.game, number: session.number, face_up: session.face_up }, { giveUp, signal });
  closeSheet(signal);
}

/**
 * The server would go on with a practice game that is open, so this one ends first.
 * @param {Session} session
 * @param {AbortSignal} signal
 */
async function restartPractice(session, signal) {
  const text = "This practice game ends. Your daily result stays as it is.";
  if (!(await confirm({ title: "Start it again?", text, action: "Restart" }, signal))) return;
  await act("abandon");
  if (isOver(queue.session)) await practise(session, signal);
}

/** @param {Session} session */
function origin(session) {
  const { contest, practice } = session;
  if (contest) return button("Rounds and standings", () => openContest(contest), "primary");
  if (!practice) return linkField("This link deals the same cards", linkTo(session));
  return [
    h(
      "p",
      "This is practice on a daily's cards. It counts for no board or streak, and your daily result stays as it is.",
    ),
    !isOver(session) &&
      isOfTodaysDaily(session) &&
      button("Start it again", (signal) => restartPractice(session, signal)),
  ];
}

/**
 * @param {Session} session
 * @param {AbortSignal} signal
 */
async function giveUpAndReview(session, signal) {
  const after = session.contest
    ? "you cannot play it again until it has closed"
    : "you can only practise on it, unranked";
  const text = `You have one attempt at this deal. If you give it up, ${after}.`;
  const isOnlyAttempt = session.number === null && hasOneAttempt(session);
  if (isOnlyAttempt && !(await confirm({ title: "Give it up?", text, action: "Give it up" }))) return;
  await act("abandon");
  if (signal.aborted || !isOver(queue.session)) return;
  closeSheet();
  openReview(queue.session);
}

export function openDeal() {
  /** @type {Session} */
  const session = queue.session;
  const { number, practice } = session;
  openSheet(dealName(session), [
    origin(session),
    number && [verdictQuestion(number), button("Start it again", restart)],
    isOver(session)
      ? h(
          "div.choices",
          button("Review", () => openReview(session)),
          !practice && button("Share my result", () => openShare(session)),
          practiceButton(session),
        )
      : button("Give up and review", (signal) => giveUpAndReview(session, signal), "danger"),
  ]);
}
