import { h } from "./dom.js";

let fields = 0;

export function field(label, name, { help, ...attributes } = {}) {
  const id = `field-${fields++}`;
  const input = h("input", { id, name, required: true, "aria-describedby": `${id}-note`, ...attributes });
  const note = h("small", { id: `${id}-note`, "data-help": help ?? "" }, help);
  return h("div.field", h("label", { for: id }, label), input, note);
}

/** `submit` gets the fields by name, and may return a confirmation. A refusal is shown beside the field at fault. */
export function form(children, label, submit, kind = "primary") {
  const outcome = h("p.outcome", { role: "alert" });
  const element = h("form", { onsubmit }, children, outcome, h(`button.${kind}`, label));

  function show(text, errors = {}) {
    for (const input of element.querySelectorAll(".field input")) {
      const note = input.nextElementSibling;
      input.setAttribute("aria-invalid", input.name in errors);
      note.textContent = errors[input.name]?.join(" ") ?? note.dataset.help;
    }
    const atFault = element.querySelector("[aria-invalid=true]");
    atFault?.focus();
    outcome.textContent = atFault ? "" : text;
  }

  async function onsubmit(event) {
    event.preventDefault();
    if (element.hasAttribute("aria-busy")) return;
    element.setAttribute("aria-busy", "true");
    show("");
    try {
      show((await submit(Object.fromEntries(new FormData(element)))) ?? "");
      outcome.classList.remove("error");
    } catch (problem) {
      const causes = Object.values(problem.errors ?? {}).flat();
      show(causes.join(" ") || problem.message, problem.errors);
      outcome.classList.add("error");
    }
    element.removeAttribute("aria-busy");
  }

  return element;
}
