// What a player can do about a contest: play a round or give it up, decline or leave, cancel, and ask for a rematch.

import { api, user } from "../api/account.js";
import { outdateHome } from "../api/home.js";
import { search } from "../api/searches.js";
import { act, queue } from "../play/current.js";
import { deal, resume } from "../play/dealing.js";
import { isOver } from "../play/record.js";
import { catchUpIfOpen, saved } from "../play/unsent.js";
import { recall, remember } from "../storage.js";
import { confirm } from "../ui/confirm.js";
import { h } from "../ui/dom.js";
import { toast } from "../ui/messages.js";
import { closeSheet, openSheet } from "../ui/sheet.js";
import { openContest } from "./contest.js";
import { openSignUp } from "./sign-in.js";

/** @import { Contest, Round, Session } from "./shapes.js" */

/** @param {Round} round */
export const isFinished = ({ status }) => status === "won" || status === "abandoned";

/** @param {Contest} contest */
export const nextRound = ({ rounds }) => rounds.find((round) => !isFinished(round));

/** A session does not say how many rounds its contest has, so `playRound` notes it. @param {Session} session */
export const isLastRound = ({ contest, round }) => recall("last-round") === `${contest} ${round}`;

/**
 * @param {Contest} contest
 * @param {Round} round
 * @param {AbortSignal} signal
 */
export async function playRound({ id, game, deals, public: isEvent }, { round, session }, signal) {
  if (isEvent && user.is_guest) {
    const reason = "Public events need an account. The games that you have played come with you.";
    return openSignUp({ reason, returnTo: `contest=${id}`, then: () => openContest(id) });
  }
  remember("last-round", `${id} ${deals}`);
  try {
    await (session ? resume(session, { signal }) : deal({ game, contest: id, round }, { signal }));
  } catch (problem) {
    if (problem.code !== "cannot_enter") throw problem;
    // A block is not announced to the player who is blocked.
    return openSheet(
      "You cannot enter",
      h("p", "This challenge is not open to you. You can make your own under Contests."),
    );
  }
  closeSheet(signal);
}

/**
 * The round goes on the table first, so that its waiting taps are played before it ends. True if it is over.
 * @param {string} id Of the round's session.
 * @param {AbortSignal} signal
 */
export async function giveUpRound(id, signal) {
  const text = "You have one attempt at this deal. The round then counts as played, and not won.";
  if (!(await confirm({ title: "Give up this round?", text, action: "Give it up" }, signal))) return false;
  if (queue?.id !== id) await resume(id, { signal });
  if (queue.id === id) await act("abandon");
  return queue.id === id && isOver(queue.session);
}

/** Rounds that the server has ended may still be open on this device. @param {Contest} contest */
export const catchUpRounds = ({ rounds }) =>
  Promise.all(rounds.filter(isFinished).map(({ session }) => catchUpIfOpen(session)));

/**
 * Declines an invitation, or leaves a challenge that I have entered.
 * @param {Contest} contest
 * @param {AbortSignal} signal
 */
export async function decline({ id, my_status, rounds }, signal) {
  const isInvited = my_status === "invited";
  const question = isInvited
    ? { title: "Decline the invitation?", text: "You cannot join this challenge later.", action: "Decline it" }
    : {
        title: "Leave the challenge?",
        text: "Any round that you have open is given up, and you cannot come back. Rounds that you have won still count.",
        action: "Leave it",
        refusal: "Stay",
      };
  if (!(await confirm(question, signal))) return;
  // A tap that is still on its way may win a round.
  for (const { session } of rounds) if (session) await saved(session, { signal });
  const left = await api("POST", `/contests/${id}/decline`, { patient: true, tries: 2 }).finally(outdateHome);
  await catchUpRounds(left);
  toast(isInvited ? "You have declined." : "You have left the challenge.");
}

/**
 * True if it is gone.
 * @param {Contest} contest
 * @param {AbortSignal} signal
 */
export async function cancel({ id }, signal) {
  const text = "It is removed, with its link and its invitations.";
  const question = { title: "Cancel the challenge?", text, action: "Cancel it", refusal: "Keep it" };
  if (!(await confirm(question, signal))) return false;
  // It is not found if the reply to an earlier try was lost.
  await api("DELETE", `/contests/${id}`, { patient: true, tries: 2 }).catch(
    (problem) => problem.status === 404 || Promise.reject(problem),
  );
  outdateHome();
  return true;
}

/**
 * Everyone who asks gets the same one, so asking twice is safe.
 * @param {Contest} contest
 * @param {AbortSignal} signal
 */
export async function rematch({ id }, signal) {
  const next = await search("POST", `/contests/${id}/rematch`, { signal, patient: true, tries: 2 });
  outdateHome();
  openContest(next.id, { replace: true });
}
