import { api, deleteAccount, signOut, updateProfile, user } from "../api/account.js";
import { h } from "../ui/dom.js";
import { field, form } from "../ui/form.js";
import { toast } from "../ui/messages.js";
import { closeSheet, openSheet } from "../ui/sheet.js";
import { newPasswordField } from "./password-reset.js";

const section = (title, ...content) => h("details", { name: "account" }, h("summary", title), content);

function currentPasswordField(options) {
  return field("Current password", "current_password", {
    type: "password",
    autocomplete: "current-password",
    ...options,
  });
}

function profileForm() {
  const fields = [
    field("Name", "username", { value: user.username, autocomplete: "username" }),
    field("Email", "email", { value: user.email, type: "email", required: false }),
    currentPasswordField({ required: false, help: "Needed only to change the email address." }),
  ];
  return form(fields, "Save", async (body) => {
    await updateProfile({ ...body, current_password: body.current_password || undefined });
    return "Saved.";
  });
}

function passwordForm() {
  return form(
    [currentPasswordField(), newPasswordField("New password", "new_password")],
    "Change password",
    async (body) => {
      await api("POST", "/auth/password/change", { body });
      return "Changed. Your other devices are signed out.";
    },
  );
}

async function download() {
  const file = new Blob([JSON.stringify(await api("GET", "/me/export"), null, 2)], { type: "application/json" });
  h("a", { href: URL.createObjectURL(file), download: "solitaire-export.json" }).click();
}

const leaving = (leave, farewell) => async () => {
  await leave();
  closeSheet();
  toast(farewell);
};

export function openAccount() {
  const warning = h("p.note", "Your games, statistics and leaderboard places go with it. This cannot be undone.");
  openSheet("Account", [
    h("p", "Signed in as ", h("strong", h("bdi", user.username)), "."),
    h(
      "div",
      section("Name and email", profileForm()),
      section("Password", passwordForm()),
      section("My data", form(h("p.note", "All that the server keeps about you."), "Download", download, "plain")),
      section(
        "Delete my account",
        form(warning, "Delete for good", leaving(deleteAccount, "Account deleted."), "danger"),
      ),
    ),
    form([], "Sign out", leaving(signOut, "Signed out."), "plain"),
  ]);
}
