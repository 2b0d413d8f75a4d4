// What the player is told when a game is won, stuck or given up, or has gone two ways.

import { hintSeesHiddenCards } from "../api/catalogue.js";
import { DRAW } from "../rules.js";
import { openContest } from "../screens/contest.js";
import { giveUpRound } from "../screens/contest-actions.js";
import { openNewDeal } from "../screens/new-deal.js";
import { practiceButton } from "../screens/practice.js";
import { openReview } from "../screens/review.js";
import { button } from "../ui/controls.js";
import { counted, hasOneAttempt } from "../ui/format.js";
import { act, game, queue, shown } from "./current.js";
import { resume } from "./dealing.js";
import { backToWinnable } from "./hints.js";
import { hideNotice, showNotice } from "./notice.js";
import { isOver } from "./record.js";
import { onwardButton, showWinCard } from "./win-card.js";

export function startNotices() {
  shown.listen((session) => {
    const tell = queue.record.aside ? parted : { won: showWinCard, stuck, abandoned }[session.status];
    if (tell) tell(session);
    else hideNotice();
  });
}

function stuck(session) {
  const giveUp = () => act("abandon").then(() => isOver(queue.session) && openReview(queue.session));
  // In a game such as classic TriPeaks the solver says nothing during play, as its word would give hidden cards away.
  const solverMayTell = session.face_up || hintSeesHiddenCards(game);
  const isProved = session.deal === "winnable" || session.deal === "daily" || Boolean(session.difficulty);
  const outlook = isProved ? "This deal can be won another way." : "Not every deal can be won.";
  const endRound = async (signal) => (await giveUpRound(session.id, signal)) && openContest(session.contest);
  const sentences = [
    outlook,
    solverMayTell && "Finding the way back counts as a hint.",
    session.contest && "You have not finished until you win this round or give it up.",
  ];
  showNotice("low", {
    title: session.legal_moves.includes(DRAW) ? "No useful moves left." : "No moves left.",
    text: sentences.filter(Boolean).join(" "),
    actions: [
      solverMayTell && button("Back to where I could still win", backToWinnable, "primary"),
      button("Undo", () => act("undo"), solverMayTell ? "plain" : "primary"),
      // The only attempt is not given up by one stray tap.
      !hasOneAttempt(session) && button("Give up and review", giveUp),
      session.contest ? button("Give up this round", endRound) : button("New deal", () => openNewDeal()),
    ],
  });
}

function abandoned(session) {
  showNotice("low", {
    title: `You gave this ${session.practice ? "practice game" : session.contest ? "round" : "game"} up.`,
    text: "The review shows how it went.",
    actions: [button("Review", () => openReview(session)), practiceButton(session), onwardButton(session, "primary")],
  });
}

function parted(session) {
  const choose = (isWanted) => {
    const copy = queue.chooseAside(isWanted);
    return copy && resume(copy.session.id);
  };
  const [theirs, mine] = [counted(session.move_count, "move"), counted(queue.record.aside.length, "move")];
  showNotice("low", {
    title: "This game also went on somewhere else.",
    text: `The table shows the ${theirs} from there. The ${mine} from this device can take their place.`,
    actions: [button("Use my moves", () => choose(true)), button("Keep these", () => choose(false))],
  });
}
