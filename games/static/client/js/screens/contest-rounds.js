// My own part in a contest: the round to play next, and those that I have played.

import { api } from "../api/account.js";
import { deal } from "../play/dealing.js";
import { button, listRow } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { closeSheet } from "../ui/sheet.js";
import { decline, giveUpRound, isFinished, nextRound, playRound } from "./contest-actions.js";
import { outcomeName } from "./result-words.js";
import { openReview } from "./review.js";

/** @import { Contest, Round } from "./shapes.js" */

/**
 * @param {Contest} contest
 * @param {Round} round
 */
function roundRow(contest, round) {
  const title = `Round ${round.round}`;
  const status = outcomeName(round.status, round.ranked);
  const facts = round.number ? `${status} · Deal ${round.number}` : status;
  if (isFinished(round)) {
    return listRow(title, facts, "Review", async (signal) =>
      openReview(await api("GET", `/sessions/${round.session}`, { signal })),
    );
  }
  if (round.session || contest.state === "open") {
    return listRow(title, facts, round.session ? "Continue" : "Play", (signal) => playRound(contest, round, signal));
  }
  return listRow(title, facts, "Play unranked", async (signal) => {
    await deal({ game: contest.game, number: round.number, face_up: contest.face_up }, { signal });
    closeSheet(signal);
  });
}

/** @type {(contest: Contest, rounds?: Round[]) => HTMLElement} */
const roundRows = (contest, rounds = contest.rounds) =>
  h(
    "ul.rows",
    rounds.map((round) => roundRow(contest, round)),
  );

/**
 * @param {Contest} contest
 * @param {Round} next
 * @param {() => Promise<void>} reload
 */
function invitationToPlay(contest, next, reload) {
  const which = contest.deals > 1 ? `round ${next.round}` : "the deal";
  const play = button(
    `${next.session ? "Continue" : "Play"} ${which}`,
    (signal) => playRound(contest, next, signal),
    "primary",
  );
  if (!next.session) {
    const refuse =
      contest.my_status === "invited" && button("Decline", (signal) => decline(contest, signal).finally(reload));
    return [
      h("p", "You have one attempt at each deal, and its clock starts when it is dealt."),
      h("div.choices", refuse, play),
    ];
  }
  const stuck = next.status === "stuck" && "You are stuck. ";
  const waits = contest.by_invitation && ", and the challenge waits for it";
  const giveUp = button("Give up", (signal) => giveUpRound(next.session, signal).finally(reload));
  return [h("p", stuck, "A round is open until you win it or give it up", waits, "."), h("div.choices", giveUp, play)];
}

/**
 * @param {Contest} contest
 * @param {() => Promise<void>} reload
 */
export function myRounds(contest, reload) {
  const { state, joined, rounds, my_status, by_invitation } = contest;
  if (state === "upcoming") return h("p", "Everyone will get the same winnable deals, with one attempt at each.");
  if (state === "closed") {
    return joined && [roundRows(contest), h("p.note", "Choose a name in the standings to watch that player's games.")];
  }
  if (by_invitation && !my_status) return h("p", "This challenge is only for the players who were invited.");
  const played = rounds.filter(isFinished);
  if (my_status === "declined") {
    const text = joined ? "You have left this challenge." : "You have declined this challenge.";
    return [h("p", text), played.length > 0 && roundRows(contest, played)];
  }
  const next = nextRound(contest);
  const afterwards = by_invitation
    ? "It closes as soon as the others have finished or declined."
    : "You can watch the others' games after the close.";
  return [
    next ? invitationToPlay(contest, next, reload) : h("p", `You have played every round. ${afterwards}`),
    played.length > 0 && roundRows(contest),
  ];
}
