// Who is playing, and requests made in their name.

import { signal } from "../signal.js";
import { recall, remember, whenAnotherTabChanges } from "../storage.js";
import { send } from "./http.js";

export let user = null;
export const userChanged = signal();
/** Games that were on screen may no longer be this player's. Comes with the sign-in that expired, if one did. */
export const playerReplaced = signal();

// Read for every request, since another tab may have signed in.
const saved = () => recall("sign-in");
let recovery = null;

export async function api(method, path, options) {
  const token = saved()?.token;
  try {
    return await send(method, path, { ...options, token });
  } catch (problem) {
    if (problem.code !== "invalid_token" && problem.code !== "not_authenticated") throw problem;
    if (!recovery && saved()?.token !== token) return api(method, path, options);
    await (recovery ??= replaceExpiredSignIn().finally(() => (recovery = null)));
    throw problem;
  }
}

async function replaceExpiredSignIn() {
  const expired = saved();
  await becomeGuest();
  playerReplaced.emit(expired);
}

function setUser(latest) {
  user = latest;
  userChanged.emit();
}

function keep({ token, user }) {
  remember("sign-in", { token, is_guest: user.is_guest });
  setUser(user);
}

async function becomeGuest() {
  keep(await send("POST", "/auth/guest", { patient: true }));
}

async function loadUser() {
  try {
    if (saved()?.token) setUser(await api("GET", "/me", { patient: true }));
    else await becomeGuest();
    playerReplaced.emit();
  } catch (problem) {
    if (problem.code !== "invalid_token") throw problem;
  }
}

export function startAccount() {
  whenAnotherTabChanges("sign-in", loadUser);
  return loadUser();
}

/** With the guest's token, so that the guest's games come along. */
async function enter(path, body) {
  keep(await api("POST", path, { body }));
  playerReplaced.emit();
}

export const register = (fields) => enter("/auth/register", fields);
export const signIn = (fields) => enter("/auth/login", fields);

async function leave(method, path) {
  await api(method, path);
  await becomeGuest();
  playerReplaced.emit();
}

export const signOut = () => leave("POST", "/auth/logout");
export const deleteAccount = () => leave("DELETE", "/me");

export async function updateProfile(body) {
  setUser(await api("PATCH", "/me", { body }));
}

export async function updateSettings(body) {
  setUser({ ...user, settings: await api("PATCH", "/me/settings", { body }) });
}
