import { api, user } from "../api/account.js";
import { serverNow } from "../api/http.js";
import { game as gameOnTable } from "../play/current.js";
import { deal, resume } from "../play/dealing.js";
import { button, figures } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { counted, dateText, roughly } from "../ui/format.js";
import { remotePart } from "../ui/remote.js";
import { closeSheet, openSheet } from "../ui/sheet.js";
import { calendar } from "./calendar.js";
import { openLeaderboards } from "./leaderboards.js";
import { gamePicker, hasModes, modePicker } from "./pickers.js";
import { practise } from "./practice.js";
import { parSentence, resultText } from "./result-words.js";
import { openSignUp } from "./sign-in.js";

/** @import { Day, Game, Status } from "./shapes.js" */

const IN_PROGRESS = ["Your game is waiting, and its clock is running.", "Continue"];
/** What is said about today's deal, and the button under it. @type {Record<Status, string[]>} */
const STATES = {
  not_started: [
    "One winnable deal for everyone, and one attempt. Fewest hints ranks first, then time.",
    "Play today's deal",
  ],
  playing: IN_PROGRESS,
  stuck: IN_PROGRESS,
  won: ["You won today's deal.", "See my game"],
  abandoned: ["You gave today's deal up.", "See my game"],
};

/**
 * @param {{ game: string, date?: string, face_up: boolean }} wish
 * @param {AbortSignal} [signal]
 */
async function startDaily(wish, signal) {
  if (user.is_guest) {
    const reason = "The daily needs an account. The games that you have played come with you.";
    return openSignUp({ reason, returnTo: `daily=${wish.game}`, then: () => startDaily(wish) });
  }
  await deal({ ...wish, deal: "daily" }, { signal });
  if (signal) closeSheet(signal);
}

/**
 * @param {Game} game
 * @param {AbortSignal} signal
 */
async function dailyOf(game, signal) {
  const today = await api("GET", `/games/${game.slug}/daily`, { signal });
  const isOver = today.status === "won" || today.status === "abandoned";
  const attempt = isOver && (await api("GET", `/sessions/${today.session}`, { signal }));
  let face_up = hasModes(game) && user.settings.face_up;

  /** @param {Day} day */
  async function play({ date, session, status }) {
    const isToday = date === today.date;
    if (session && (isToday || status !== "abandoned"))
      return resume(session, { signal }).then(() => closeSheet(signal));
    // Today's is asked for with no date, so that a sheet left open over midnight does not start an unranked game.
    return startDaily({ game: game.slug, date: isToday ? undefined : date, face_up }, signal);
  }

  const [text, action] = STATES[today.status];
  const showBoard = () => openLeaderboards({ game, face_up: today.session ? undefined : face_up });
  return h(
    "div.halves",
    h(
      "section.today",
      h("h3", dateText(today.date, { weekday: "long", day: "numeric", month: "long" })),
      h("p", text, today.status === "won" && ` ${resultText(attempt)}`),
      today.par > 0 && h("p.note", parSentence(today)),
      figures([
        ["Streak", counted(today.streak.current, "day")],
        ["Best", counted(today.streak.best, "day")],
        ["Next deal", roughly(Date.parse(today.next_reset) - serverNow())],
      ]),
      today.status === "not_started" && modePicker(game, face_up, (chosen) => (face_up = chosen)),
      button(action, () => play(today), "primary"),
      isOver && button("Practise unranked", (signal) => practise(attempt, signal)),
      button("Today's leaderboard", showBoard, "text"),
    ),
    calendar(game, today.date, play),
  );
}

/** @param {Game} [game] */
export function openDaily(game = gameOnTable) {
  const daily = remotePart((signal) => dailyOf(game, signal));
  const picker = gamePicker(game, (chosen) => {
    game = chosen;
    daily.load();
  });
  openSheet("Daily deal", [picker, daily.element], { size: "wide" });
}
