// The choice of game, and the way to every screen.

import { user, userChanged } from "./api/account.js";
import { games, gamesChanged } from "./api/catalogue.js";
import { game, shown } from "./play/current.js";
import { openAccount } from "./screens/account.js";
import { openContests } from "./screens/contests.js";
import { openDaily } from "./screens/daily.js";
import { openFriends } from "./screens/friends.js";
import { openGames } from "./screens/games.js";
import { openGuestAccount } from "./screens/guest.js";
import { openHelp } from "./screens/help.js";
import { openHistory } from "./screens/history.js";
import { openLeaderboards } from "./screens/leaderboards.js";
import { openSettings } from "./screens/settings.js";
import { openSignIn } from "./screens/sign-in.js";
import { openStatistics } from "./screens/statistics.js";
import { onPress } from "./ui/actions.js";
import { iconButton } from "./ui/controls.js";
import { byId, fill, h, icon } from "./ui/dom.js";
import { closeSheet, openSheet } from "./ui/sheet.js";

function links() {
  /** Icon, name and screen. @type {([string, string, () => void] | false)[]} */
  const screens = [
    ["daily", "Daily", openDaily],
    ["flag", "Contests", openContests],
    ["trophy", "Leaderboards", openLeaderboards],
    ["chart", "Statistics", openStatistics],
    ["friends", "Friends", openFriends],
    ["history", "My games", openHistory],
    ["help", "How to play", openHelp],
    ["settings", "Settings", openSettings],
    user.is_guest && ["badge", "Account", openGuestAccount],
    user.is_guest ? ["user", "Sign in", openSignIn] : ["user", user.username, openAccount],
  ];
  return screens
    .filter((screen) => screen !== false)
    .map(([name, label, open]) =>
      h(
        `button.link-${name}`,
        {
          type: "button",
          title: label,
          onclick: onPress(() => {
            closeSheet();
            open();
          }),
        },
        icon(name),
        h("bdi", label),
      ),
    );
}

function drawNav() {
  const menu = iconButton("menu", "Menu", () => openSheet("Menu", h("div.menu", links())));
  fill(byId("nav"), links(), menu);
}

export function startHeader() {
  const [name, more] = [h("span"), h("span.more", "More", h("span.minor", "games"))];
  const attributes = { type: "button", onclick: onPress(openGames), "aria-haspopup": "dialog" };
  const chooser = h("button", attributes, h("span.current", name, icon("down")), more);

  function drawChooser() {
    name.textContent = game?.name ?? "Games";
    chooser.ariaLabel = game ? `${game.name}. All games` : "All games";
    more.hidden = !game || games.length < 2;
    // Even while the table is empty: the game that it waits for may be the only one with no deal.
    if (user && !chooser.isConnected) fill(byId("games"), chooser);
  }

  for (const change of [userChanged, gamesChanged, shown]) change.listen(drawChooser);
  shown.listen(() => {
    if (byId("nav").hasChildNodes()) return;
    drawNav();
    userChanged.listen(drawNav);
  });
}
