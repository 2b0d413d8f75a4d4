// What outlives the page. Where the browser refuses storage, it lasts as long as the page does.

const PREFIX = "solitaire.";
const fallback = new Map();

export function recall(name) {
  try {
    return fallback.get(name) ?? JSON.parse(localStorage.getItem(PREFIX + name));
  } catch {
    return null;
  }
}

export function remember(name, value) {
  try {
    localStorage.setItem(PREFIX + name, JSON.stringify(value));
    fallback.delete(name);
  } catch {
    fallback.set(name, value);
  }
}

export function whenAnotherTabChanges(name, listener) {
  addEventListener("storage", (event) => event.key === PREFIX + name && listener());
}
