// Whom a new challenge invites: players found by name, those I follow, and those I last played.

import { api } from "../api/account.js";
import { button, segments } from "../ui/controls.js";
import { h, icon } from "../ui/dom.js";
import { toast } from "../ui/messages.js";
import { pagedList, refill } from "../ui/remote.js";
import { openSheet } from "../ui/sheet.js";
import { isMe } from "./contest-words.js";
import { findPlayerForm, nameProblem } from "./find-player.js";
import { namesPart, nameTitle } from "./names.js";

/** @import { Player } from "./shapes.js" */
/** @typedef {Map<string, Player>} Chosen By `player_id`. */

export const MOST_INVITED = 20;
const TOO_MANY = `You can invite up to ${MOST_INVITED} players. For more, invite nobody and send the link.`;

/** @type {[string, string][]} */
const LISTS = [
  ["following", "Following"],
  ["opponents", "Last played"],
];
/** @type {Record<string, string>} */
const WHEN_EMPTY = { following: "You follow nobody yet.", opponents: "You have played nobody yet." };

/**
 * A button for each player, which takes them off the list.
 * @param {Chosen} chosen
 * @param {() => void} changed
 */
function chips(chosen, changed) {
  return [...chosen.values()].map(({ player_id, username }) => {
    const label = [h("span.unseen", "Remove "), nameTitle("Player", h("bdi", username)), icon("close")];
    return h(
      "li",
      button(label, () => chosen.delete(player_id) && changed(), "plain"),
    );
  });
}

/**
 * @param {Chosen} chosen
 * @param {() => void} changed
 */
function openInvitees(chosen, changed) {
  let list = "following";
  const invited = h("ul.chips", { "aria-label": "Invited" });

  function draw() {
    refill(invited, chips(chosen, draw));
    for (const box of players.element.querySelectorAll("input")) box.checked = chosen.has(box.value);
    changed();
  }

  /** Returns why not, if they cannot be invited. @param {Player} player */
  function add(player) {
    if (isMe(player)) return "That is you. You are in it already.";
    if (player.blocked) return "You have blocked that player. Unblock them under Friends first.";
    if (chosen.size >= MOST_INVITED && !chosen.has(player.player_id)) return TOO_MANY;
    chosen.set(player.player_id, player);
  }

  /** @param {Player} player */
  function row(player) {
    const { player_id } = player;
    const box = h("input", { type: "checkbox", value: player_id, checked: chosen.has(player_id) });
    box.addEventListener("change", () => {
      const refusal = box.checked ? add(player) : void chosen.delete(player_id);
      if (refusal) toast(refusal);
      draw();
    });
    return !player.blocked && h("li", h("label.tick", h("bdi", player.username), box));
  }

  const finder = findPlayerForm("Add", (player) => {
    const refusal = add(player);
    if (refusal) throw nameProblem(refusal);
    draw();
    return "Added.";
  });
  const players = namesPart((signal) => {
    const path = `/me/${list}`;
    return pagedList((query) => api("GET", path, { query, signal }), row, WHEN_EMPTY[list]);
  });
  const picker = segments("List", LISTS, list, (name) => {
    list = name;
    players.load();
  });
  const done = button("Done", () => sheet.back(), "primary foot");
  draw();
  const sheet = openSheet("Invite players", [finder, picker, players.element, invited, done], { size: "tall" });
}

/** The part of a form that shows who is invited, and changes `chosen`. @param {Chosen} chosen */
export function inviteesField(chosen) {
  const [invited, note] = [h("ul.chips", { "aria-label": "Invited" }), h("small")];

  function draw() {
    refill(invited, chips(chosen, draw));
    note.textContent = chosen.size
      ? "Only they can enter. It closes as soon as everyone has finished or declined."
      : `Invite up to ${MOST_INVITED}, or nobody: then you get a link that anyone can enter by.`;
  }

  draw();
  const choose = button("Invite players", () => openInvitees(chosen, draw));
  return h("div.column.tight", invited, choose, note);
}
