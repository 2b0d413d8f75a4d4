import { h, icon } from "./dom.js";

let groups = 0;

export const button = (label, onclick, kind = "plain") => h(`button.${kind}`, { type: "button", onclick }, label);

export function iconButton(name, label, onclick) {
  return h("button.round", { type: "button", onclick, title: label, "aria-label": label }, icon(name));
}

/** One of a few, as radio buttons. `choices` are [value, text] pairs. */
export function segments(label, choices, chosen, onChoose) {
  const name = `choice-${groups++}`;
  const radio = (value) =>
    h("input", { type: "radio", name, checked: value === chosen, onchange: () => onChoose(value) });
  const options = choices.map(([value, text]) => h("label", radio(value), h("span", text)));
  return h("fieldset.segments", { "aria-label": label }, options);
}

export function toggle(label, help, checked, onToggle) {
  const onchange = ({ target }) => onToggle(target.checked, target);
  const input = h("input", { type: "checkbox", role: "switch", checked, onchange });
  return h("label.toggle", h("span", h("strong", label), h("small", help)), input);
}

export function stepper(content, [backLabel, onBack], [onLabel, onOn]) {
  const [back, on] = [iconButton("back", backLabel, onBack), iconButton("on", onLabel, onOn)];
  return { element: h("div.stepper", back, content, on), back, on };
}

/** Unlike `disabled`, this does not take the focus away from a button that was just pressed. */
export const setAvailable = (element, available) => element.setAttribute("aria-disabled", !available);

/** Figures with their names. `entries` are [name, value] pairs. */
export function figures(entries) {
  return h(
    "dl.figures",
    entries.filter(Boolean).map(([name, value]) => h("div", h("dt", name), h("dd", value))),
  );
}
