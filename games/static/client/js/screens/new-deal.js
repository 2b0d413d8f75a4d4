import { updateSettings, user } from "../api/account.js";
import { Problem } from "../api/http.js";
import { BAD_NUMBER, parseDealNumber } from "../play/address.js";
import { game, queue } from "../play/current.js";
import { deal } from "../play/dealing.js";
import { isOver } from "../play/queue.js";
import { recall, remember } from "../storage.js";
import { segments, toggle } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { field, form } from "../ui/form.js";
import { closeSheet, openSheet } from "../ui/sheet.js";
import { hasModes } from "./pickers.js";
import { SETTINGS } from "./settings.js";

const DIFFICULTIES = [
  ["", "Any"],
  ["easy", "Easy"],
  ["medium", "Medium"],
  ["hard", "Hard"],
];

export function openNewDeal() {
  const { session } = queue;
  const canGiveUp = !isOver(session) && !session.date;
  const changed = {};
  const setting = (name) => changed[name] ?? user.settings[name];
  const isProved = () => game.always_winnable || setting("winnable");
  let difficulty = recall("difficulty") ?? "";
  let keep = false;

  const difficulties = segments("Difficulty", DIFFICULTIES, difficulty, (chosen) => (difficulty = chosen));
  difficulties.disabled = !isProved();

  function settingToggle(name) {
    return toggle(...SETTINGS[name], setting(name), (on) => {
      changed[name] = on;
      difficulties.disabled = !isProved();
    });
  }

  async function start(which) {
    if (Object.keys(changed).length) await updateSettings(changed);
    remember("difficulty", difficulty);
    const face_up = hasModes(game) && setting("face_up");
    await deal({ game: game.slug, face_up, ...which }, { giveUp: canGiveUp && !keep });
    closeSheet();
  }

  function startNew() {
    return start(isProved() ? { deal: "winnable", difficulty: difficulty || undefined } : { deal: "random" });
  }

  function startNumber(fields) {
    const number = parseDealNumber(fields.number);
    if (!number) throw new Problem({ errors: { number: [BAD_NUMBER] } });
    return start({ number });
  }

  const choices = [
    game.always_winnable ? h("p.note", `Every new ${game.name} deal can be won.`) : settingToggle("winnable"),
    difficulties,
    hasModes(game) && settingToggle("face_up"),
    canGiveUp &&
      session.version > 0 &&
      toggle("Keep this game for later", "Otherwise it counts as given up.", keep, (on) => (keep = on)),
  ];
  const number = field("Or a deal number", "number", { inputmode: "numeric", autocomplete: "off" });
  openSheet(`New ${game.name} deal`, [
    form(choices, "Deal", startNew),
    h("div.inline", form(number, "Play it", startNumber, "plain")),
  ]);
}
