import { playerReplaced, startAccount } from "./api/account.js";
import { loadGames } from "./api/catalogue.js";
import { startHeader } from "./header.js";
import { takeResetToken } from "./play/address.js";
import { act, queue } from "./play/current.js";
import { followAddress } from "./play/dealing.js";
import { startNotices } from "./play/notices.js";
import { startStatus } from "./play/status.js";
import { startTools } from "./play/tools.js";
import { openDaily } from "./screens/daily.js";
import { openNewPassword } from "./screens/password-reset.js";
import { openSignIn } from "./screens/sign-in.js";
import { button } from "./ui/controls.js";
import { h } from "./ui/dom.js";
import { toast, watchConnection } from "./ui/messages.js";
import { openSheet, sheetIsOpen } from "./ui/sheet.js";

function offerNewPassword() {
  const token = takeResetToken();
  if (token) openNewPassword(token, () => openSignIn({ reason: "Your password is changed. Sign in with it." }));
}

function explainExpiry({ is_guest }) {
  if (is_guest) toast("Your guest account has expired, so you are playing as a new guest.");
  else if (!sheetIsOpen()) openSignIn({ reason: "You have been signed out. Sign in again to get back to your games." });
}

function explainFailure(problem) {
  if (problem.status === 401) return; // A new guest is already on the way.
  if (queue) return toast(problem.message);
  openSheet("The game could not start", [
    h("p", problem.message),
    button("Try again", () => location.reload(), "primary"),
  ]);
}

async function start() {
  watchConnection();
  offerNewPassword();
  addEventListener("hashchange", offerNewPassword);
  await loadGames();
  for (const startPart of [startHeader, startStatus, startTools, startNotices]) startPart();
  playerReplaced.listen((expired) => {
    followAddress(openDaily).catch(explainFailure);
    if (expired) explainExpiry(expired);
  });
  // The game may have gone on in another tab, or on another device.
  document.addEventListener("visibilitychange", () => document.hidden || act("read"));
  await startAccount();
}

start().catch(explainFailure);
