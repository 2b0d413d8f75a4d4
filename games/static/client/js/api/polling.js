// Asks again and again for what other players may change: only while the tab is in view, and less often while nothing does.

import { isPassing } from "./http.js";

const SLOWING = 1.25;

/**
 * One look at a time. After a failure, which is not shown, the next is as late as it may be.
 * @param {() => Promise<boolean>} look Says whether anything has changed.
 * @param {{ soonestMs: number, latestMs: number, signal: AbortSignal }} pace
 * @returns {() => Promise<void>} Looks now, or as soon as the look that is on its way has ended.
 */
export function poll(look, { soonestMs, latestMs, signal }) {
  let [ms, timer, isLooking, isOutdated] = [soonestMs, 0, false, false];

  async function run() {
    clearTimeout(timer);
    isOutdated = isLooking;
    if (isLooking || signal.aborted || document.hidden) return;
    isLooking = true;
    try {
      ms = (await look()) ? soonestMs : Math.min(latestMs, ms * SLOWING);
    } catch (problem) {
      if (!problem.status && !isPassing(problem) && problem.code !== "cancelled") reportError(problem);
      ms = Math.max(latestMs, problem.retry_after * 1000 || 0);
    }
    isLooking = false;
    timer = setTimeout(run, isOutdated ? 0 : ms);
  }

  function lookNow() {
    ms = soonestMs;
    return run();
  }

  document.addEventListener("visibilitychange", lookNow, { signal });
  addEventListener("online", lookNow, { signal });
  timer = setTimeout(run, ms);
  return lookNow;
}
