// Requests to the API, and their retries.

import { signal } from "../signal.js";

const TIMEOUT_MS = 20_000;
const LONGEST_PAUSE_MS = 8000;
const PASSING_STATUSES = [0, 429, 502, 503, 504];

/** The problem that holds a request up, or null once none does. */
export const stalled = signal();
const stalls = new Map();
let clockOffset = 0;

/** An RFC 9457 reply. Status 0 stands for no reply. */
export class Problem extends Error {
  constructor(body) {
    super(body.detail);
    Object.assign(this, body);
  }
}

/** The server keeps the clock, and this device's may be wrong. */
export const serverNow = () => Date.now() + clockOffset;

/** `patient` sends the very same request until it is answered, so it suits only those that are safe to repeat. */
export async function send(method, path, { patient = false, ...options } = {}) {
  const ticket = Symbol();
  try {
    for (let tries = 0; ; tries++) {
      try {
        return await sendOnce(method, path, options);
      } catch (problem) {
        if (!patient || !PASSING_STATUSES.includes(problem.status)) throw problem;
        stalls.set(ticket, problem);
        stalled.emit(problem);
        await pause(problem.retry_after * 1000 || Math.min(LONGEST_PAUSE_MS, 300 * 2 ** tries));
      }
    }
  } finally {
    if (stalls.delete(ticket)) stalled.emit([...stalls.values()][0] ?? null);
  }
}

async function sendOnce(method, path, { token, body, query = {}, headers }) {
  const search = String(new URLSearchParams(Object.entries(query).filter(([, value]) => value != null)));
  let response, text;
  try {
    response = await fetch(`/api/v1${path}${search && `?${search}`}`, {
      method,
      body: JSON.stringify(body),
      headers: {
        ...headers,
        ...(body && { "Content-Type": "application/json" }),
        ...(token && { Authorization: `Bearer ${token}` }),
      },
      signal: AbortSignal.timeout(TIMEOUT_MS),
    });
    text = await response.text();
  } catch {
    throw new Problem({ status: 0, code: "offline", detail: "The server cannot be reached. Check your connection." });
  }
  setClock(response.headers.get("Date"));
  if (response.ok) return text ? JSON.parse(text) : null;
  if (response.headers.get("Content-Type")?.startsWith("application/problem+json")) throw new Problem(JSON.parse(text));
  throw new Problem({
    status: response.status,
    code: "unavailable",
    detail: `The server is not available (${response.status}).`,
    retry_after: Number(response.headers.get("Retry-After")),
  });
}

function setClock(date) {
  const offset = Date.parse(date) - Date.now();
  // The header is cut to whole seconds, so a small difference says nothing.
  if (Math.abs(offset - clockOffset) > 3000) clockOffset = offset;
}

function pause(ms) {
  return new Promise((resolve) => {
    const wake = () => {
      clearTimeout(timer);
      removeEventListener("online", wake);
      resolve();
    };
    const timer = setTimeout(wake, ms);
    addEventListener("online", wake);
  });
}

/** The query of a list's `next` URL. */
export const nextQuery = (url) => Object.fromEntries(new URL(url).searchParams);
