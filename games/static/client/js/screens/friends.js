// Finding a player, and those whom I follow, last played, and have blocked.

import { api, user } from "../api/account.js";
import { listRow, segments } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { momentText } from "../ui/format.js";
import { linkField } from "../ui/link.js";
import { pagedList } from "../ui/remote.js";
import { openSheet } from "../ui/sheet.js";
import { findPlayerForm } from "./find-player.js";
import { namesPart } from "./names.js";
import { openPlayer } from "./player.js";

/** @type {[string, string][]} */
const LISTS = [
  ["following", "Following"],
  ["opponents", "Last played"],
  ["blocks", "Blocked"],
];
/** @type {Record<string, string>} */
const WHEN_EMPTY = {
  following: "You follow nobody yet. Find a friend by name, choose one on any leaderboard, or swap links.",
  opponents: "You have played nobody yet.",
  blocks: "You have blocked nobody.",
};

/** @param {import("./shapes.js").Player & { created_at?: string, last_played_at?: string }} player */
function row(player) {
  const { created_at, last_played_at } = player;
  const when = last_played_at ? `Played ${momentText(last_played_at)}` : `Since ${momentText(created_at)}`;
  return listRow(h("bdi", player.username), when, "View", () => openPlayer(player));
}

export function openFriends() {
  let name = "following";
  const players = namesPart((signal) => {
    const path = `/me/${name}`;
    return pagedList((query) => api("GET", path, { query, signal }), row, WHEN_EMPTY[name]);
  });
  const picker = segments("List", LISTS, name, (chosen) => {
    name = chosen;
    players.load();
  });
  const myLink = new URL(`#player=${user.player_id}`, location.origin + location.pathname).href;
  const content = [
    findPlayerForm("Find", openPlayer),
    linkField("Your link, for friends", myLink),
    picker,
    players.element,
  ];
  openSheet("Friends", content, { size: "tall", refresh: players.load });
}
