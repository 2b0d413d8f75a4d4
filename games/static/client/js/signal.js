/** Something that happens, for modules that should not know who cares. */
export function signal() {
  const listeners = [];
  return {
    listen: (listener) => listeners.push(listener),
    emit: (...details) => listeners.forEach((listener) => listener(...details)),
  };
}
