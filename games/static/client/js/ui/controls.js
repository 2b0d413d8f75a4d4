import { onPress } from "./actions.js";
import { h, icon } from "./dom.js";

/** @import { Action } from "./actions.js" */
/** @import { Child } from "./dom.js" */

let groups = 0;

/**
 * The action runs once, however the button is pressed: return its promise.
 * @param {Child} label
 * @param {Action} action
 */
export function button(label, action, kind = "plain") {
  return h("button", { class: kind, type: "button", onclick: onPress(action) }, label);
}

/**
 * For what may be pressed many times in a row.
 * @param {string} name
 * @param {string} label
 * @param {() => unknown} onclick
 */
export function iconButton(name, label, onclick) {
  return h("button.round", { type: "button", onclick, title: label, "aria-label": label }, icon(name));
}

/**
 * One of a few, as radio buttons.
 * @template Value
 * @param {string} label
 * @param {[Value, string][]} choices
 * @param {Value} chosen
 * @param {(value: Value) => unknown} onChoose
 */
export function segments(label, choices, chosen, onChoose) {
  const name = `choice-${groups++}`;
  const options = choices.map(([value, text]) => {
    const radio = h("input", { type: "radio", name, checked: value === chosen, onchange: () => onChoose(value) });
    return h("label", radio, h("span", text));
  });
  return h("fieldset.segments", { "aria-label": label }, options);
}

/**
 * One of many, as a list that drops down.
 * @template Value
 * @param {string} label
 * @param {[Value, string][]} choices
 * @param {Value} chosen
 * @param {(value: Value) => unknown} onChoose
 */
export function dropDown(label, choices, chosen, onChoose) {
  const options = choices.map(([value, text]) => h("option", { selected: value === chosen, dir: "auto" }, text));
  const select = h("select", { "aria-label": label }, options);
  select.addEventListener("change", () => onChoose(choices[select.selectedIndex][0]));
  return h("div.picker", select, icon("down"));
}

/** Shows the name of a control that has it only for screen readers. @type {(label: string, control: Child) => Child} */
export const labelled = (label, control) =>
  control && h("div.labelled", h("strong", { "aria-hidden": true }, label), control);

/**
 * @param {string} label
 * @param {string} help
 * @param {boolean} checked
 * @param {(on: boolean) => unknown} onToggle
 */
export function toggle(label, help, checked, onToggle) {
  const input = h("input", { type: "checkbox", role: "switch", checked });
  input.addEventListener("change", () => onToggle(input.checked));
  return { element: h("label.toggle", h("span", h("strong", label), h("small", help)), input), input };
}

/**
 * @param {Child} content
 * @param {[string, () => unknown]} backwards
 * @param {[string, () => unknown]} onwards
 */
export function stepper(content, backwards, onwards) {
  const [back, on] = [iconButton("back", ...backwards), iconButton("on", ...onwards)];
  return { element: h("div.stepper", back, content, on), back, on };
}

/**
 * Unlike `disabled`, this does not take the focus away from a button that was just pressed.
 * @param {Element} element
 * @param {boolean} available
 */
export const setAvailable = (element, available) => element.setAttribute("aria-disabled", String(!available));

/**
 * Figures with their names. An entry that is false is left out.
 * @param {([string, Child] | false)[]} entries
 */
export function figures(entries) {
  return h(
    "dl.figures",
    entries.map((entry) => entry && h("div", h("dt", entry[0]), h("dd", entry[1]))),
  );
}

/**
 * A row of a list that does one thing when pressed.
 * @param {Child} title
 * @param {Child} facts
 * @param {string} verb
 * @param {Action} action
 */
export function listRow(title, facts, verb, action) {
  return h("li", button([h("span", h("strong", title), h("small", facts)), h("b", verb)], action, "row"));
}
