import { updateSettings, user } from "../api/account.js";
import { games } from "../api/catalogue.js";
import { toggle } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { openSheet } from "../ui/sheet.js";

export const SETTINGS = {
  autoplay: ["Tap to move", "A tap sends a card to its place. When off, you choose the place."],
  auto_complete: ["Auto complete", "Play the last cards for me once the game is as good as won."],
  winnable: ["Winnable", "Deal only games that the solver has won."],
  face_up: ["Face up", "Show every card, the stock too, in new games."],
};

export function openSettings() {
  const outcome = h("p.outcome.error", { role: "alert" });
  let saving = Promise.resolve();

  function save(name, on, input) {
    outcome.textContent = "";
    // In order, so that the last flick of a switch is the one that stands.
    saving = saving
      .then(() => updateSettings({ [name]: on }))
      .catch((problem) => {
        input.checked = user.settings[name];
        outcome.textContent = problem.message;
      });
  }

  const settingToggle = (name) => toggle(...SETTINGS[name], user.settings[name], (on, input) => save(name, on, input));
  const sections = games.map((game) => [h("h3", game.name), game.options.map(settingToggle)]);
  openSheet("Settings", [sections, outcome]);
}
