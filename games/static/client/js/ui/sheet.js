// The modal sheet that every screen but the table appears in. One is open at a time.

import { button, iconButton } from "./controls.js";
import { fill, h } from "./dom.js";

let current = null;

export const sheetIsOpen = () => Boolean(current?.open);

export function closeSheet() {
  current?.close();
  current?.remove();
}

export function openSheet(title, content, size = "narrow") {
  closeSheet();
  const header = h("header", h("h2", { id: "sheet-title" }, title), iconButton("close", "Close", closeSheet));
  const body = h("div.sheet-body", { tabindex: -1, autofocus: true }, content);
  const dialog = h(`dialog.sheet.${size}`, { "aria-labelledby": "sheet-title" }, header, body);
  // A click that only ends on the backdrop, as after selecting text, must not throw a form away.
  let pressed;
  dialog.addEventListener("pointerdown", (event) => (pressed = event.target));
  dialog.addEventListener("click", () => pressed === dialog && closeSheet());
  dialog.addEventListener("close", () => dialog.remove());
  document.body.append(dialog);
  dialog.showModal();
  current = dialog;
}

/** A part of a sheet that comes from the server. Of overlapping loads, the last one asked for is shown. */
export function remotePart(render) {
  const element = h("div.remote");
  let latest = 0;

  async function load() {
    const mine = ++latest;
    element.setAttribute("aria-busy", "true");
    const content = await render().catch((problem) =>
      h("div.empty", h("p", { role: "alert" }, problem.message), button("Try again", load)),
    );
    if (mine !== latest) return;
    fill(element, content).removeAttribute("aria-busy");
  }

  load();
  return { element, load };
}

/** Fills a list page by page. `readPage(next)` gets a later page, and the result is the button that asks for it. */
export function paged(list, page, row, readPage) {
  const more = button("Show more", async () => {
    more.disabled = true;
    try {
      add(await readPage(page.next));
    } catch (problem) {
      more.textContent = `${problem.message} Try again`;
    }
    more.disabled = false;
  });

  function add(latest) {
    page = latest;
    list.append(...page.results.map(row));
    more.textContent = "Show more";
    more.hidden = !page.next;
  }

  add(page);
  return more;
}
