// Public events and my challenges.

import { api } from "../api/account.js";
import { EVERY_GAME } from "../api/catalogue.js";
import { button, listRow, segments } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { pagedList } from "../ui/remote.js";
import { openSheet } from "../ui/sheet.js";
import { openContest } from "./contest.js";
import { contestFacts, contestName } from "./contest-words.js";
import { namesPart } from "./names.js";
import { openNewChallenge } from "./new-challenge.js";

/** @import { Contest } from "./shapes.js" */

/** @type {[string, string][]} */
const STATES = [
  ["open", "Open"],
  ["upcoming", "Coming"],
  ["closed", "Closed"],
];
/** @type {Record<string, string>} */
const WHEN_EMPTY = {
  open: "Nothing is on. Challenge your friends, by name or with a link.",
  upcoming: "No event is planned.",
  closed: "No contest has closed yet.",
};

/** @type {Record<string, string>} */
const MY_STATUSES = { invited: "Invited", playing: "Your turn", finished: "Finished", declined: "Declined" };

/** @param {Contest} contest */
export function contestRow(contest) {
  const { id, state, my_status } = contest;
  const isDue = my_status === "invited" || my_status === "playing";
  const status =
    state === "open" && my_status && h("span", { class: isDue ? "tag due" : "tag" }, MY_STATUSES[my_status]);
  const name = [contestName(contest), " ", contest.public && h("span.tag", "Event"), status];
  const row = listRow(name, contestFacts(contest), state === "closed" ? "Results" : "View", () => openContest(id));
  row.querySelector("button").dataset.key = id;
  return row;
}

export function openContests() {
  let state = "open";
  const contests = namesPart((signal) => {
    const filter = { state, ...EVERY_GAME };
    return pagedList(
      (query) => api("GET", "/contests", { query: { ...filter, ...query }, signal }),
      contestRow,
      WHEN_EMPTY[state],
    );
  });
  const picker = segments("State", STATES, state, (chosen) => {
    state = chosen;
    contests.load();
  });
  const content = [button("Challenge your friends", () => openNewChallenge(), "primary"), picker, contests.element];
  openSheet("Contests", content, { size: "tall", refresh: contests.load });
}
