// Steps through a replay without reloading the page. Each step is also a plain link.
const replay = () => document.getElementById("replay");
let wanted = Number(replay()?.dataset.step);
let loading = false;

function centreCurrentMove() {
  const move = replay()?.querySelector("[aria-current]");
  if (move) move.offsetParent.scrollTop = move.offsetTop - move.offsetParent.clientHeight / 2;
}

async function load(url) {
  const page = new DOMParser().parseFromString(await (await fetch(url)).text(), "text/html");
  const fresh = page.getElementById("replay");
  if (!fresh) throw new Error("The reply has no replay.");
  const focused = document.activeElement.id;
  replay().replaceWith(fresh);
  document.getElementById(focused)?.focus({ preventScroll: true });
  history.replaceState(null, "", url);
  centreCurrentMove();
}

// One request at a time, so a held key skips steps and does not queue them.
async function show(step) {
  wanted = Math.max(0, Math.min(step, Number(replay().dataset.last)));
  if (loading) return;
  loading = true;
  try {
    for (let shown = Number(replay().dataset.step); shown !== wanted; ) {
      shown = wanted;
      await load(`?step=${shown}`);
    }
  } catch {
    location.search = `?step=${wanted}`; // lets the browser show what went wrong
  } finally {
    loading = false;
  }
}

const isModified = (event) => event.altKey || event.ctrlKey || event.metaKey || event.shiftKey;

document.addEventListener("click", (event) => {
  const link = event.target.closest("#replay a[href]");
  if (!link || isModified(event)) return;
  event.preventDefault();
  const by = { back: -1, next: 1 }[link.id];
  show(by ? wanted + by : Number(new URL(link.href).searchParams.get("step")));
});

document.addEventListener("keydown", (event) => {
  const by = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  if (by && replay() && !isModified(event) && !event.target.matches("input, textarea")) show(wanted + by);
});

centreCurrentMove();
