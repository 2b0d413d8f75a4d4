// Arguments: the service's URL, a token, the date of a closed daily, and a file with a later release's session.

import { readFileSync } from "node:fs";
import * as client from "./client";

const [basePath, accessToken, closed, later] = process.argv.slice(2);
const configuration = new client.Configuration({ basePath, accessToken });
const accounts = new client.AccountsApi(configuration);
const sessions = new client.SessionsApi(configuration);

async function win(game: client.GameInfo): Promise<void> {
  const faceUp = game.options.includes("face_up");
  let session = await sessions.createSession({ newSessionRequest: { game: game.slug, deal: "winnable", faceUp } });
  const id = session.id;
  await sessions.makeMoves({ id, movesRequest: { version: 9, moves: ["draw"] } }).catch(async (error) => {
    const problem = client.ProblemFromJSON(await (error as client.ResponseError).response.json());
    console.log(`${game.slug}: refused as ${problem.code} at version ${problem.session?.version}`);
  });
  while (session.status === "playing") {
    const { move } = await sessions.getHint({ id });
    session = await sessions.makeMoves({ id, movesRequest: { version: session.version, moves: [move!] } });
  }
  const replayed = (await sessions.getReplay({ id })).moves.length === session.moveCount;
  console.log(`${game.slug}: ${session.status}, ${session.ranked && "ranked"}, and ${replayed && "replayed"}`);
}

async function main(): Promise<void> {
  const daily = await new client.DailyApi(configuration).getDailyByDate({ game: "tripeaks", date: new Date(closed) });
  console.log(`daily ${daily.number}, session ${(await sessions.listSessions()).results[0].number}`);

  for (const game of (await new client.GamesApi(configuration).listGames()).results) await win(game);

  const stats = await new client.RankingsApi(configuration).getStats();
  const wins = stats.results.reduce((sum, mode) => sum + mode.won, 0);
  const [exported, home] = [await accounts.exportMyData(), await sessions.getHome()];
  console.log(`${wins} wins, ${exported.sessions.length} sessions exported, ${home.games.length} games at home`);

  const settings = await accounts.updateSettings({ settingsRequest: { autoplay: false } });
  console.log(`autoplay ${settings.autoplay ? "on" : "off"}, winnable ${settings.winnable ? "on" : "off"}`);

  const unknown = client.SessionFromJSON(JSON.parse(readFileSync(later, "utf8")));
  console.log(`later: ${unknown.game}, ${unknown.events[0].type}`);

  const storage = new client.StorageApi(configuration);
  const items = (await storage.listStorage()).results;
  for (const { key, value } of items) {
    await storage.putStoredValue({ key: `copy ${key}`, storeRequest: { value, version: 0 } });
  }
  await storage.putStoredValue({ key: "6", storeRequest: { value: "late", version: 0 } }).catch(async (error) => {
    const problem = client.ProblemFromJSON(await (error as client.ResponseError).response.json());
    console.log(`${items.length} values copied; refused as ${problem.code} at version ${problem.stored?.version}`);
  });
}

main();
