import { api } from "../api/account.js";
import { gameNamed } from "../api/catalogue.js";
import { nextQuery } from "../api/http.js";
import { resume } from "../play/dealing.js";
import { isOver } from "../play/queue.js";
import { segments } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { counted, dealName } from "../ui/format.js";
import { toast } from "../ui/messages.js";
import { closeSheet, openSheet, paged, remotePart } from "../ui/sheet.js";
import { openReview } from "./review.js";

const STATUSES = [
  ["open", "In progress"],
  ["won", "Won"],
  ["abandoned", "Given up"],
];

function row(session) {
  function onclick() {
    if (isOver(session)) return openReview(session);
    closeSheet();
    resume(session.id).catch((problem) => toast(problem.message));
  }

  const name = h("strong", gameNamed(session.game)?.name, session.face_up && ", face up");
  const facts = h("small", `${dealName(session)} · ${counted(session.move_count, "move")}`);
  const action = h("b", isOver(session) ? "Review" : "Continue");
  return h("li", h("button", { type: "button", onclick }, h("span", name, facts), action));
}

export function openHistory() {
  let status = "open";
  const read = (query) => api("GET", "/sessions", { query });
  const games = remotePart(async () => {
    const page = await read({ status });
    if (!page.results.length) return h("p.empty", "No games here yet.");
    const list = h("ul.history");
    return [list, paged(list, page, row, (next) => read(nextQuery(next)))];
  });
  const picker = segments("Status", STATUSES, status, (chosen) => {
    status = chosen;
    games.load();
  });
  openSheet("My games", [picker, games.element], "tall");
}
