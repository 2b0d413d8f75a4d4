import { button, setAvailable } from "./controls.js";
import { h } from "./dom.js";
import { openSheet } from "./sheet.js";

/** Longer than a double tap, whose second half may land where the button has just appeared. */
const UNARMED_MS = 600;

/**
 * Asks before something that cannot be undone. Closing the sheet in any way is a no.
 * @param {{ title: string, text: import("./dom.js").Child, action: string, kind?: string, refusal?: string }} question
 * @param {AbortSignal} [signal] Withdraws the question.
 * @returns {Promise<boolean>}
 */
export function confirm({ title, text, action, kind = "danger", refusal = "Cancel" }, signal) {
  return new Promise((resolve) => {
    const yes = button(action, () => yes.ariaDisabled === "false" && answer(true), kind);
    const no = button(refusal, () => answer(false));
    const sheet = openSheet(title, [h("p", text), h("div.choices", no, yes)]);
    sheet.signal.addEventListener("abort", () => resolve(false));
    signal?.addEventListener("abort", sheet.back, { signal: sheet.signal });
    setAvailable(yes, false);
    setTimeout(() => setAvailable(yes, true), UNARMED_MS);

    /** @param {boolean} agreed */
    function answer(agreed) {
      resolve(agreed);
      sheet.back();
    }
  });
}
