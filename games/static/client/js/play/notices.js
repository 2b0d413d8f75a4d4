// What the player is told when a game is won, stuck or given up, and what a hint says.

import { openLeaderboards } from "../screens/leaderboards.js";
import { openNewDeal } from "../screens/new-deal.js";
import { openReview } from "../screens/review.js";
import { suitSymbol } from "../table/face.js";
import { moveText } from "../table/words.js";
import { button, figures, iconButton } from "../ui/controls.js";
import { byId, fill, h, icon, prefersStillness } from "../ui/dom.js";
import { counted, dealName, duration } from "../ui/format.js";
import { announce, toast } from "../ui/messages.js";
import { act, game, hinted, queue, shown } from "./current.js";

const CONFETTI = 44;
const notice = byId("notice");

export function startNotices() {
  shown.listen((session) => {
    notice.hidden = true;
    ({ won, stuck, abandoned })[session.status]?.(session);
  });
  hinted.listen(tellHint);
}

function tell(kind, title, text, actions, extra) {
  const dismiss = iconButton("close", "Dismiss", () => (notice.hidden = true));
  const medal = kind === "won" && h("span.medal", icon("trophy"));
  fill(notice, medal, h("h2", title), h("p", text), extra, h("div.actions", actions), dismiss);
  Object.assign(notice, { className: kind, hidden: false });
  announce(`${title} ${text}`);
}

const newDealButton = (kind) => button("New deal", openNewDeal, kind);
const reviewButton = (session) => button("Review", () => openReview(session));

function won(session) {
  const { time_ms, move_count, hints, board, date, face_up } = session;
  const showBoard = () => openLeaderboards({ date, face_up });
  const actions = [reviewButton(session), date && button("Leaderboard", showBoard), newDealButton("primary")];
  const results = [
    ["Time", duration(time_ms)],
    ["Moves", move_count],
    ["Hints", hints],
  ];
  if (board.best_run) results.push(["Best run", board.best_run]);
  tell("won", "You won!", `${game.name} · ${dealName(session)}`, actions, figures(results));
  notice.focus();
  if (session.events.length && !prefersStillness()) celebrate();
}

function stuck(session) {
  const giveUp = () => act("abandon").then(() => queue.session.status === "abandoned" && openReview(session));
  // A daily has one attempt, which is not given up by one stray tap.
  const actions = [!session.date && button("Give up and review", giveUp), newDealButton()];
  tell("low", "No moves left.", "Take some back and try another way.", [
    button("Undo", () => act("undo"), "primary"),
    actions,
  ]);
}

function abandoned(session) {
  tell("low", "You gave this game up.", "The review shows how it went.", [
    reviewButton(session),
    newDealButton("primary"),
  ]);
}

function tellHint({ move, verdict, undo_to_winnable }) {
  const advice = move ? `Hint: ${moveText(game, move)}.` : "No move helps here.";
  if (verdict === "unknown") return toast(`${advice} The solver could not tell whether the game can still be won.`);
  if (verdict !== "lost") return toast(advice);
  const rest = move ? ` To play on: ${moveText(game, move)}.` : "";
  if (!undo_to_winnable) {
    return tell(
      "low",
      "This game cannot be won.",
      `The solver found no point to go back to.${rest}`,
      newDealButton("primary"),
    );
  }
  const back = button("Back to where I could still win", () => act("undo", undo_to_winnable), "primary");
  tell(
    "low",
    "This game can no longer be won.",
    `It was still winnable ${counted(undo_to_winnable, "move")} ago.${rest}`,
    back,
  );
}

function celebrate() {
  const sky = h("div.confetti");
  byId("play").append(sky);
  const falls = Array.from({ length: CONFETTI }, (_, index) => {
    const suit = suitSymbol("CDHS"[index % 4]);
    Object.assign(suit.style, { left: `${Math.random() * 100}%`, scale: 0.6 + Math.random() });
    sky.append(suit);
    const end = { translate: `${Math.random() * 120 - 60}px 110vh`, rotate: `${Math.random() * 720 - 360}deg` };
    return suit.animate(end, { duration: 1800 + Math.random() * 1500, delay: Math.random() * 900, easing: "ease-in" });
  });
  Promise.allSettled(falls.map((fall) => fall.finished)).then(() => sky.remove());
}
