// The making of a challenge.

import { user } from "../api/account.js";
import { games } from "../api/catalogue.js";
import { outdateHome } from "../api/home.js";
import { makeOnce } from "../api/keys.js";
import { search } from "../api/searches.js";
import { game as gameOnTable } from "../play/current.js";
import { labelled, segments } from "../ui/controls.js";
import { fill, h } from "../ui/dom.js";
import { field, form } from "../ui/form.js";
import { openSheet } from "../ui/sheet.js";
import { openContest } from "./contest.js";
import { inviteesField } from "./invitees.js";
import { difficultyPicker, gamePicker, hasModes, modePicker } from "./pickers.js";

const LONGEST_TITLE = 80;
/** @type {[number, string][]} */
const DEALS = [1, 2, 3, 5, 10].map((count) => [count, String(count)]);
/** @type {[number, string][]} */
const HOURS = [
  [1, "1 hour"],
  [24, "1 day"],
  [48, "2 days"],
  [168, "1 week"],
];

/** @param {import("./shapes.js").Player} [rival] Invited from the start. */
export function openNewChallenge(rival) {
  const invited = new Map(rival ? [[rival.player_id, rival]] : []);
  const wish = { game: gameOnTable ?? games[0], deals: 1, hours: 48, face_up: user.settings.face_up, difficulty: "" };
  const mode = h("div.column");

  function drawMode() {
    fill(
      mode,
      modePicker(wish.game, wish.face_up, (chosen) => (wish.face_up = chosen)),
    ).hidden = !hasModes(wish.game);
  }

  const choices = [
    inviteesField(invited),
    field("Title (optional)", "title", {
      required: false,
      maxlength: LONGEST_TITLE,
      autocomplete: "off",
      dir: "auto",
      help: `Up to ${LONGEST_TITLE} characters.`,
    }),
    gamePicker(wish.game, (chosen) => {
      wish.game = chosen;
      drawMode();
    }),
    mode,
    labelled(
      "Deals",
      segments("Deals", DEALS, wish.deals, (chosen) => (wish.deals = chosen)),
    ),
    labelled(
      "Difficulty",
      difficultyPicker(wish.difficulty, (chosen) => (wish.difficulty = chosen)),
    ),
    labelled(
      "Open for",
      segments("Open for", HOURS, wish.hours, (chosen) => (wish.hours = chosen)),
    ),
  ];
  const making = form(choices, "Make the challenge", async ({ title }, signal) => {
    const { game, face_up, difficulty } = wish;
    const body = {
      ...wish,
      game: game.slug,
      face_up: face_up && hasModes(game),
      difficulty: difficulty || undefined,
      title: title.trim() || undefined,
      invite: invited.size ? [...invited.keys()].sort() : undefined,
    };
    const contest = await makeOnce([user.id, "contest", body], (headers) =>
      search("POST", "/contests", { body, headers, signal, patient: true, tries: 2 }),
    );
    outdateHome();
    openContest(contest.id, { replace: true });
  });
  making.lastElementChild.classList.add("foot");
  drawMode();
  const note = "Everyone plays the same winnable deals, once each. Nobody has seen them, not even you.";
  openSheet("New challenge", [h("p.note", note), making]);
}
