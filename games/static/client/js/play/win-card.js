// The card that a win brings up. It shows at once, and gains the server's time, rank and par when they arrive.

import { openContest } from "../screens/contest.js";
import { isLastRound } from "../screens/contest-actions.js";
import { openLeaderboards } from "../screens/leaderboards.js";
import { openNewDeal } from "../screens/new-deal.js";
import { practiceButton } from "../screens/practice.js";
import { parText, resultText } from "../screens/result-words.js";
import { openReview } from "../screens/review.js";
import { openShare } from "../screens/share.js";
import { suitSymbol } from "../table/face.js";
import { button, figures } from "../ui/controls.js";
import { byId, fill, h, icon, prefersStillness } from "../ui/dom.js";
import { counted, dealName, duration } from "../ui/format.js";
import { confirmed, game, thisPosition, whileBusy } from "./current.js";
import { showNotice } from "./notice.js";
import { movesMade } from "./record.js";

const CONFETTI = 44;
let update = (_session) => {};
confirmed.listen((session) => update(session));

/** Where the player goes from a game that is over. */
export function onwardButton(session, kind) {
  if (!session.contest) return button("New deal", () => openNewDeal(), kind);
  const label = isLastRound(session) ? "See the standings" : "Next round and standings";
  return button(label, () => openContest(session.contest), kind);
}

export function showWinCard(session) {
  const { id, date, practice, face_up, move_count, undos, events } = session;
  const [results, standing, par] = [h("div"), h("p.standing", { "aria-live": "polite" }), h("span")];
  const undone = undos > 0 && `Won in ${counted(move_count, "move")}, not counting ${undos} undone. `;
  let hasAskedForPar = false;

  update = (latest) => {
    if (latest.id !== id || latest.status !== "won") return;
    fill(results, figuresOf(latest));
    standing.textContent = latest.result ? resultText(latest) : "Kept on this device until the server has it.";
    if (!latest.result || hasAskedForPar) return;
    hasAskedForPar = true;
    whileBusy(parText(latest, thisPosition())).then((text) => fill(par, text));
  };
  update(session);
  showNotice("won", {
    above: h("span.medal", icon("trophy")),
    title: practice ? "Practice won" : "You won!",
    text: `${game.name} · ${dealName(session)}`,
    below: [results, standing, h("p", undone, par)],
    actions: [
      button("Review", () => openReview(session)),
      !practice && button("Share", () => openShare(session)),
      date && !practice && button("Leaderboard", () => openLeaderboards({ game, date, face_up })),
      practiceButton(session),
      onwardButton(session, "primary"),
    ],
  });
  if (events.length && !prefersStillness()) celebrate();
}

function figuresOf(session) {
  const { time_ms, hints, board } = session;
  return figures([
    ["Time", duration(time_ms)],
    ["Moves", movesMade(session)],
    ["Hints", hints],
    "best_run" in board && ["Best run", board.best_run],
    board.score != null && ["Score", board.score],
  ]);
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
