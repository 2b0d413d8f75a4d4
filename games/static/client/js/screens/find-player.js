// Finds the one player who has a name.

import { api } from "../api/account.js";
import { EVERY_GAME } from "../api/catalogue.js";
import { Problem } from "../api/http.js";
import { h } from "../ui/dom.js";
import { field, form } from "../ui/form.js";
import { NAME_INPUT } from "./account-fields.js";

const NOBODY = "Nobody has that name. It must be the whole name, and guests cannot be found.";

/** A refusal that the form shows beside its field. @param {string} text */
export const nameProblem = (text) => new Problem({ errors: { name: [text] } });

/**
 * @param {string} action
 * @param {(player: import("./shapes.js").Player) => unknown} onFound May return a confirmation, or throw a `nameProblem`.
 */
export function findPlayerForm(action, onFound) {
  const name = field("Find a player by name", "name", { ...NAME_INPUT, autocomplete: "off", enterkeyhint: "search" });
  const element = form(
    name,
    action,
    async (fields, signal) => {
      if (!fields.name.trim()) throw nameProblem("Type a player's name.");
      const { results } = await api("GET", "/players", { query: { name: fields.name, ...EVERY_GAME }, signal });
      if (!results.length) throw nameProblem(NOBODY);
      const confirmation = onFound(results[0]);
      element.reset();
      return confirmation;
    },
    "plain",
  );
  return h("div.inline", element);
}
