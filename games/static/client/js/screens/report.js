// Telling an operator about a player, or about the title of their challenge.

import { api } from "../api/account.js";
import { h } from "../ui/dom.js";
import { field, form } from "../ui/form.js";
import { toast } from "../ui/messages.js";
import { openSheet } from "../ui/sheet.js";
import { nameTitle } from "./names.js";

const LONGEST_REASON = 500;

/** @param {{ title: import("../ui/dom.js").Child, help: string, path: string, about?: object }} subject */
function openReport({ title, help, path, about }) {
  const reason = field("What is wrong?", "reason", { maxlength: LONGEST_REASON, autocomplete: "off", help });
  const report = form(reason, "Send the report", async (fields) => {
    await api("POST", path, { body: { ...fields, ...about } });
    sheet.back();
    toast("Thank you. An operator will look at it.");
  });
  const sheet = openSheet(title, [h("p.note", "They are not told who sent it."), report]);
}

/** @param {import("./shapes.js").Player} player */
export function openPlayerReport({ player_id, username }) {
  openReport({
    title: nameTitle("Report this player", ["Report ", h("bdi", username)]),
    help: "An offensive name, say, or results that cannot be true.",
    path: "/reports",
    about: { player_id },
  });
}

/** @param {import("./shapes.js").Contest} contest */
export function openTitleReport({ id }) {
  const help = "An operator gets the title, and the name of the player who wrote it.";
  openReport({ title: "Report the title", help, path: `/contests/${id}/report` });
}
