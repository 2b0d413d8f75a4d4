// Who is in a challenge and how far they are, and after the close one player's games.

import { api } from "../api/account.js";
import { button, listRow } from "../ui/controls.js";
import { fill, h } from "../ui/dom.js";
import { pager } from "../ui/remote.js";
import { openSheet } from "../ui/sheet.js";
import { isMe } from "./contest-words.js";
import { namesPart, nameTitle } from "./names.js";
import { openPlayer } from "./player.js";
import { openReplay } from "./replay.js";
import { roundFacts } from "./result-words.js";
import { openSideBySide } from "./side-by-side.js";

/** @import { Contest, ContestPlayer, Player } from "./shapes.js" */

/**
 * @param {Contest} contest
 * @param {ContestPlayer} player
 */
function statusText({ state, deals }, { status, rounds_over }) {
  const isClosed = state === "closed";
  if (status === "finished") return "Finished";
  if (status === "declined") return rounds_over ? "Left" : "Declined";
  if (status === "invited") return isClosed ? "Did not answer" : "Invited";
  return `${isClosed ? "Did not finish" : "Playing"}${deals > 1 ? `, ${rounds_over} of ${deals}` : ""}`;
}

/**
 * @param {Contest} contest
 * @param {{ results: ContestPlayer[], next: string | null }} first
 */
export function playerList(contest, first) {
  /** @param {ContestPlayer} player */
  function row(player) {
    const name = h("strong", h("bdi", player.username), isMe(player) && h("span.tag", "You"));
    const status = h("span", { class: `progress ${player.status}` }, statusText(contest, player));
    const view = button([name, " ", status], () => openPlayer(player), "row");
    view.dataset.key = player.player_id;
    return h("li", view);
  }

  const list = h("ul.rows", { "aria-label": "Players" }, first.results.map(row));
  const more = pager("Show more players", first.next, async (query) => {
    const page = await api("GET", `/contests/${contest.id}/players`, { query });
    list.append(...page.results.map(row));
    return page.next;
  });
  return [h("section", h("h3", "Players"), list), more];
}

/**
 * @param {Contest} contest
 * @param {Player} player
 */
export function openEntrant(contest, player) {
  const path = `/contests/${contest.id}/players/${player.player_id}`;
  const title = nameTitle("Player", h("bdi", player.username));

  function row(username, played) {
    const { round } = played;
    const read = (signal) => api("GET", `${path}/rounds/${round}/replay`, { signal });
    const watch = () => openReplay(nameTitle(`Round ${round}`, [h("bdi", username), `, round ${round}`]), read);
    return listRow(`Round ${round}`, roundFacts(played), "Watch", watch);
  }

  const games = namesPart(async (signal) => {
    const { username, rounds } = await api("GET", path, { signal });
    fill(title, h("bdi", username));
    return h(
      "ul.rows",
      rounds.map((round) => row(username, round)),
    );
  });
  const compare = !isMe(player) && button("Side by side with mine", () => openSideBySide(contest, player.player_id));
  const profile = button("Profile", () => openPlayer({ player_id: player.player_id }));
  openSheet(title, [games.element, compare, profile], { refresh: games.load });
}
