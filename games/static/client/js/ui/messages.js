// Passing words: for screen readers, and for everyone.

import { byId, h } from "./dom.js";

const TOAST_MS = 4500;
const KEPT_ANNOUNCEMENTS = 5;
let toastTimer = 0;

/** @param {string} text */
export function announce(text) {
  const log = byId("spoken");
  log.append(h("p", text));
  if (log.children.length > KEPT_ANNOUNCEMENTS) log.firstChild?.remove();
}

/** The log can be read back, and may hold a name. */
export const forgetAnnouncements = () => byId("spoken").replaceChildren();

/** Shown over the table, and in the open sheet, which hides the table. @param {string} text */
export function toast(text) {
  announce(text);
  hideToast();
  document.querySelector("dialog[open] .sheet-message")?.replaceChildren(text);
  Object.assign(byId("toast"), { textContent: text, hidden: false });
  clearTimeout(toastTimer);
  toastTimer = setTimeout(hideToast, TOAST_MS);
}

export function hideToast() {
  byId("toast").hidden = true;
  for (const message of document.querySelectorAll(".sheet-message")) message.replaceChildren();
}
