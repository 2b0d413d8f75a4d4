// My game and a rival's in one round of a closed contest, stepped through together.

import { api, user } from "../api/account.js";
import { dropDown, setAvailable, stepper } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { remotePart } from "../ui/remote.js";
import { openSheet } from "../ui/sheet.js";
import { isMe } from "./contest-words.js";
import { namesPart } from "./names.js";
import { replayViewer } from "./replay.js";
import { roundFacts } from "./result-words.js";

/** @import { Contest, Player, Replay } from "./shapes.js" */
/** @typedef {{ player: Player, played?: any, replay?: Replay }} Side */

/**
 * @param {string} path The contest's.
 * @param {string} playerId
 * @param {number} round
 * @param {AbortSignal} signal
 * @returns {Promise<Side>}
 */
async function readSide(path, playerId, round, signal) {
  const player = await api("GET", `${path}/players/${playerId}`, { signal });
  const played = player.rounds.find((each) => each.round === round);
  const replay = played && (await api("GET", `${path}/players/${playerId}/rounds/${round}/replay`, { signal }));
  return { player, played, replay };
}

/** The shorter game stays at its last move. @param {Side} side */
function sideViewer({ player, played, replay }) {
  const viewer = replay && replayViewer(replay);
  const name = isMe(player) ? "You" : player.username;
  const element = h(
    "section.side",
    { "aria-label": name },
    h("p.who", h("strong", h("bdi", name)), " ", played && h("small", roundFacts(played))),
    viewer ? [viewer.frame, viewer.caption] : h("p.empty", "Did not play this round."),
  );
  const length = replay?.moves.length ?? 0;
  return { element, length, goTo: (/** @type {number} */ moves) => viewer?.goTo(Math.min(moves, length)) };
}

/** @param {Side[]} sides */
function inStep(sides) {
  const viewers = sides.map(sideViewer);
  const length = Math.max(...viewers.map((viewer) => viewer.length));
  const slider = h("input", { type: "range", max: length, "aria-label": "Move", oninput: () => step(0) });
  const steps = stepper(slider, ["Previous move", () => step(-1)], ["Next move", () => step(1)]);

  /** The slider keeps its value within its range. @param {number} moves */
  function step(moves) {
    slider.valueAsNumber += moves;
    for (const viewer of viewers) viewer.goTo(slider.valueAsNumber);
    setAvailable(steps.back, slider.valueAsNumber > 0);
    setAvailable(steps.on, slider.valueAsNumber < length);
  }

  slider.valueAsNumber = 0;
  step(0);
  const tables = viewers.map((viewer) => viewer.element);
  return [h("div.sides", tables), steps.element];
}

/**
 * @param {Contest} contest
 * @param {string} [rivalId] Left out, it is the best placed of the others.
 */
export function openSideBySide({ id, deals }, rivalId) {
  const path = `/contests/${id}`;
  const view = { rivalId, round: 1 };

  /** @param {AbortSignal} signal */
  async function readGames(signal) {
    const read = (/** @type {string} */ playerId) => readSide(path, playerId, view.round, signal);
    return inStep(await Promise.all([user.player_id, view.rivalId].map(read)));
  }

  const content = namesPart(async (signal) => {
    /** @type {{ results: Player[] }} */
    const { results } = await api("GET", `${path}/leaderboard`, { signal });
    const rivals = results.filter((player) => !isMe(player));
    if (view.rivalId && !rivals.some(({ player_id }) => player_id === view.rivalId)) {
      rivals.push(await api("GET", `${path}/players/${view.rivalId}`, { signal }));
    }
    if (!rivals.length) return h("p.empty", "Nobody else played.");
    view.rivalId ??= rivals[0].player_id;
    const games = remotePart(readGames);

    /** @param {Partial<typeof view>} changes */
    function choose(changes) {
      Object.assign(view, changes);
      games.load();
    }

    /** @type {[string, string][]} */
    const names = rivals.map(({ player_id, username }) => [player_id, username]);
    /** @type {[number, string][]} */
    const rounds = Array.from({ length: deals }, (_, index) => [index + 1, `Round ${index + 1}`]);
    const choices = [
      dropDown("Rival", names, view.rivalId, (chosen) => choose({ rivalId: chosen })),
      deals > 1 && dropDown("Round", rounds, view.round, (round) => choose({ round })),
    ];
    return [h("div.rivals", choices), games.element];
  });
  openSheet("Side by side", content.element, { size: "full" });
}
