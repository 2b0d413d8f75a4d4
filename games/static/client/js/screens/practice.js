// Another try at today's daily, once the attempt is over. It is never ranked.

import { Problem } from "../api/http.js";
import { deal } from "../play/dealing.js";
import { button } from "../ui/controls.js";
import { closeSheet } from "../ui/sheet.js";

/** @import { Session } from "./shapes.js" */

/**
 * Goes on with the practice game that is open, if there is one.
 * @param {{ game: string, date: string, face_up: boolean }} daily
 * @param {AbortSignal} signal
 */
export async function practise({ game, date, face_up }, signal) {
  try {
    await deal({ game, deal: "daily", date, practice: true, face_up }, { signal });
  } catch (problem) {
    if (!problem.errors?.date) throw problem;
    throw new Problem({
      ...problem,
      detail: "That daily has closed. You can play it again from the calendar, under Daily.",
    });
  }
  closeSheet(signal);
}

/** A daily's number is secret for as long as it is today's. @param {Session} session */
export const isOfTodaysDaily = ({ date, number }) => Boolean(date) && number === null;

/** For a game that is over. False unless it was a try at today's daily. @param {Session} session */
export const practiceButton = (session) =>
  isOfTodaysDaily(session) &&
  button(session.practice ? "Practise again" : "Practise unranked", (signal) => practise(session, signal));
