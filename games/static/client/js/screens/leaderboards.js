import { api, user } from "../api/account.js";
import { game as gameOnTable, queue } from "../play/current.js";
import { button, segments, setAvailable, stepper } from "../ui/controls.js";
import { fill, h } from "../ui/dom.js";
import { dateText, shifted } from "../ui/format.js";
import { openSheet } from "../ui/sheet.js";
import { gamePicker, hasModes, modePicker } from "./pickers.js";
import { openPlayer } from "./player.js";
import { openSignUp } from "./sign-in.js";
import { RACE_COLUMNS, standings } from "./standings.js";

/** @import { Game } from "./shapes.js" */
/** @typedef {{ game: Game, board: string, period?: string, date?: string, face_up?: boolean }} View */

const UNAIDED = "without hints, at a first try of a deal that the server chose";
/** @type {[string, string][]} */
const CALENDAR_PERIODS = [
  ["all", "All time"],
  ["month", "This month"],
  ["week", "This week"],
];

/** @type {Record<string, { name: string, note: string, columns: import("./standings.js").Columns, periods?: [string, string][] }>} */
const BOARDS = {
  daily: {
    name: "Daily",
    note: "Fewest hints first, then time, then moves. Moves that were undone count here.",
    columns: RACE_COLUMNS,
  },
  wins: {
    name: "Wins",
    note: `Only wins ${UNAIDED}. Statistics count all of yours.`,
    periods: CALENDAR_PERIODS,
    columns: { Wins: (row) => row.wins },
  },
  streak: {
    name: "Streak",
    note: "Dailies won on days in a row, in this mode and without hints. Your own daily streak counts any, so it may be longer.",
    periods: [
      ["current", "Current"],
      ["all", "Best ever"],
    ],
    columns: { Days: (row) => row.streak },
  },
  best_run: {
    name: "Best run",
    note: `The most cards in a row in a game won ${UNAIDED}.`,
    columns: { Cards: (row) => row.best_run },
  },
  score: {
    name: "Score",
    note: `The best score of a game won ${UNAIDED}.`,
    periods: CALENDAR_PERIODS,
    columns: { Score: (row) => row.score },
  },
};

/**
 * The mode in which the player took the daily, or else that of the game on the table.
 * @param {Game} game
 * @param {string | null} attempt
 */
async function myMode(game, attempt) {
  if (!hasModes(game)) return false;
  return attempt ? (await api("GET", `/sessions/${attempt}`)).face_up : Boolean(queue?.session.face_up);
}

/** @param {Partial<View>} [wish] */
export function openLeaderboards(wish = {}) {
  /** @type {View} */
  const view = { game: gameOnTable, board: "daily", ...wish };
  const [boardChoice, filters, note] = [h("div"), h("div.filters"), h("p.note")];
  const dayName = h("strong", { "aria-live": "polite" });
  let today = "";

  const turn = (/** @type {number} */ days) => today && choose({ date: shifted(view.date, { days }) });
  const days = stepper(dayName, ["Previous day", () => turn(-1)], ["Next day", () => view.date < today && turn(1)]);

  const list = standings(async () => {
    if (!today || view.face_up === undefined) await readDaily(view.game);
    view.date ??= today;
    dayName.textContent = view.date === today ? "Today" : dateText(view.date, { dateStyle: "long" });
    setAvailable(days.on, view.date < today);
    const { game, board, period, date, face_up } = view;
    return {
      path: `/games/${game.slug}/leaderboards/${board}`,
      query: { period, face_up, date: board === "daily" ? date : null },
      columns: BOARDS[board].columns,
      winnersTitle: `Last ${period}'s winners`,
      onPlayer: openPlayer,
    };
  });

  /** The day turns in the server's zone, so only the server can name today. @param {Game} game */
  async function readDaily(game) {
    const daily = await api("GET", `/games/${game.slug}/daily`);
    today = daily.date;
    const mode = view.face_up ?? (await myMode(game, daily.session));
    if (view.game !== game || view.face_up !== undefined) return;
    view.face_up = mode;
    drawFilters();
  }

  /** @param {Partial<View>} changes */
  function choose(changes) {
    Object.assign(view, changes);
    list.load();
  }

  function drawFilters() {
    const { periods } = BOARDS[view.board];
    note.textContent = BOARDS[view.board].note;
    fill(
      filters,
      modePicker(view.game, Boolean(view.face_up), (face_up) => choose({ face_up })),
      list.circlePicker,
      periods && segments("Period", periods, view.period ?? periods[0][0], (period) => choose({ period })),
      view.board === "daily" && days.element,
    );
  }

  /** @param {Partial<View>} changes */
  function chooseBoard(changes) {
    choose({ ...changes, period: undefined });
    drawFilters();
  }

  function drawBoards() {
    /** @type {[string, string][]} */
    const boards = view.game.leaderboards.filter((name) => name in BOARDS).map((name) => [name, BOARDS[name].name]);
    boardChoice.replaceChildren(segments("Board", boards, view.board, (board) => chooseBoard({ board })));
  }

  const picker = gamePicker(view.game, (game) => {
    chooseBoard({ game, board: game.leaderboards.includes(view.board) ? view.board : "daily", face_up: undefined });
    drawBoards();
  });
  drawBoards();
  drawFilters();
  const signUp = user.is_guest && button("Create an account to be ranked", () => openSignUp(), "text");
  const content = [picker, boardChoice, filters, list.element, note, signUp && h("p.links", signUp)];
  openSheet("Leaderboards", content, { size: "tall", refresh: list.refresh });
}
