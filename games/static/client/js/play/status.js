// The line of figures above the table, and the face-up stock below it.

import { serverNow } from "../api/http.js";
import { openDeal } from "../screens/deal.js";
import { cardIndex } from "../table/face.js";
import { cardName } from "../table/words.js";
import { byId, fill, h, icon } from "../ui/dom.js";
import { capitalised, dealName, duration } from "../ui/format.js";
import { game, shown } from "./current.js";

export function startStatus() {
  const [name, difficulty, counts, clock] = [h("span"), h("span.band"), h("span.counts"), h("b")];
  const figure = (label, value) => h("span.figure", h("span", label), " ", value);
  const share = h("button.deal", { type: "button", onclick: openDeal }, icon("share"), name, difficulty);
  let session;

  function tick() {
    if (session) clock.textContent = duration(session.time_ms ?? serverNow() - Date.parse(session.started_at));
  }

  shown.listen((latest) => {
    if (!session) fill(byId("status"), share, counts, h("span.figure", h("span.minor", "Time"), " ", clock));
    session = latest;
    const { run, best_run, stock_cards } = session.board;
    document.title = `${game.name} · ${dealName(session)}`;
    name.textContent = dealName(session);
    difficulty.textContent = capitalised(session.difficulty ?? "");
    const moves = figure("Moves", h("b", session.move_count));
    if (run === undefined) fill(counts, moves);
    else fill(counts, figure("Run", h("b.run", run)), figure("Best run", h("b", best_run)), h("span.minor", moves));
    const coming = stock_cards?.map((card) => h("li", cardIndex(card), h("span.unseen", cardName(card))));
    fill(byId("coming"), coming).hidden = !coming;
    tick();
  });
  setInterval(tick, 500);
}
