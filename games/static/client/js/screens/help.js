import { games, hintSeesHiddenCards } from "../api/catalogue.js";
import { game as gameOnTable } from "../play/current.js";
import { switchTo } from "../play/dealing.js";
import { button } from "../ui/controls.js";
import { fill, h } from "../ui/dom.js";
import { closeSheet, openSheet } from "../ui/sheet.js";
import { gamePicker, hasModes } from "./pickers.js";

/** @import { Game } from "./shapes.js" */

const KEYS = [
  ["Arrows", "Go from card to card"],
  ["Enter", "Play the card"],
  ["M", "Choose its place or partner"],
  ["D", "Draw"],
  ["U", "Undo"],
  ["R", "Redo"],
  ["H", "Hint"],
  ["O", "Odds"],
  ["N", "New deal"],
];

/**
 * Goes to the game where the player left it, or else to a new deal.
 * @type {(game: Game, label: import("../ui/dom.js").Child, kind: string) => HTMLButtonElement}
 */
export function playButton({ slug }, label, kind) {
  /** @param {AbortSignal} signal */
  async function play(signal) {
    if (slug !== gameOnTable?.slug) await switchTo(slug, { signal });
    closeSheet(signal);
  }

  return button(label, play, kind);
}

function exceptions() {
  const blind = games.filter((game) => !hintSeesHiddenCards(game));
  const names = blind.map((game) => (hasModes(game) ? `classic ${game.name}` : game.name));
  return names.length ? `, except in ${new Intl.ListFormat("en-GB").format(names)}` : "";
}

/** @param {Game} [game] */
export function openHelp(game = gameOnTable) {
  const [rules, play] = [h("ol.rules"), h("div.column")];

  /** @param {Game} chosen */
  function showRules(chosen) {
    fill(
      rules,
      chosen.rules.map((rule) => h("li", rule)),
    );
    fill(play, playButton(chosen, `Play ${chosen.name}`, "primary")).hidden = chosen.slug === gameOnTable?.slug;
  }

  showRules(game);
  openSheet("How to play", [
    gamePicker(game, showRules),
    rules,
    play,
    h("h3", "Moving cards"),
    h(
      "p",
      "Tap a card to play it, or drag it to its place. For a pair, tap both cards or drag one onto the other. ",
      "Tap the stock, or its button, to draw. Every move is saved, and can be undone.",
    ),
    h("h3", "Two kinds of hint"),
    h("p", h("strong", "Hint"), ` asks the solver, which knows every card${exceptions()}.`),
    h("p", h("strong", "Odds"), " sees only what you see, and gives the best move and, if it can, your chances."),
    h(
      "p.note",
      "Both count as hints. They cost places on the daily and in contests, and keep a win off the other boards.",
    ),
    h("h3", "Keys"),
    h(
      "dl.keys",
      KEYS.map(([key, use]) => h("div", h("dt", h("kbd", key)), h("dd", use))),
    ),
  ]);
}
