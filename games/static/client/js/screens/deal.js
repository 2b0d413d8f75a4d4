// About the deal on the table: its link, its verdict, and ways to leave it.

import { api } from "../api/account.js";
import { linkTo } from "../play/address.js";
import { act, game, queue } from "../play/current.js";
import { deal } from "../play/dealing.js";
import { isOver } from "../play/queue.js";
import { h } from "../ui/dom.js";
import { field, form } from "../ui/form.js";
import { dealName } from "../ui/format.js";
import { closeSheet, openSheet } from "../ui/sheet.js";
import { openReview } from "./review.js";

export function openDeal() {
  const { session } = queue;
  const { number, face_up } = session;
  const link = field("This link deals the same cards", "link", { value: linkTo(session), readonly: true });

  async function copy() {
    link.querySelector("input").select();
    try {
      await navigator.clipboard.writeText(linkTo(session));
      return "Copied.";
    } catch {
      return "The link is selected, ready to copy.";
    }
  }

  async function lookUp() {
    const { verdict, pending, difficulty } = await api("GET", `/games/${game.slug}/deals/${number}`);
    if (pending) return "The solver is still searching. Ask again in a few seconds.";
    if (verdict === "winnable") return `Yes. It is rated ${difficulty}.`;
    return verdict === "lost" ? "No. No order of moves wins it." : "The solver could not tell.";
  }

  async function restart() {
    await deal({ game: game.slug, number, face_up }, { giveUp: !session.date });
    closeSheet();
  }

  async function review() {
    await act("abandon");
    openReview(session);
  }

  const lastChance = session.number === null && !isOver(session);
  openSheet(dealName(session), [
    h("div.inline", form(link, "Copy", copy)),
    number && [
      h("div.question", form([], "Can it be won?", lookUp, "plain")),
      form([], "Start it again", restart, "plain"),
    ],
    lastChance && h("p.note", "The daily has one attempt. If you give it up, you cannot play it again today."),
    form([], isOver(session) ? "Review" : "Give up and review", review, isOver(session) ? "plain" : "danger"),
  ]);
}
