import { canShow } from "../table/boards.js";
import { send } from "./http.js";

export let games = [];

export async function loadGames() {
  games = (await send("GET", "/games", { patient: true })).results.filter((game) => canShow(game.slug));
}

export const gameNamed = (slug) => games.find((game) => game.slug === slug);
