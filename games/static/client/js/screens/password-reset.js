import { api } from "../api/account.js";
import { button } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { field, form } from "../ui/form.js";
import { openSheet } from "../ui/sheet.js";

export function newPasswordField(label, name) {
  return field(label, name, { type: "password", autocomplete: "new-password", help: "At least 8 characters." });
}

export function openForgotPassword() {
  async function ask(body) {
    await api("POST", "/auth/password/reset", { body });
    return "If an account has that address, a link is on its way. It works for an hour.";
  }

  openSheet("Forgot password", [
    h("p.note", "We will mail you a link to choose a new one."),
    form(field("Email", "email", { type: "email", autocomplete: "email" }), "Send the link", ask),
  ]);
}

export function openNewPassword(token, then) {
  async function confirm(fields) {
    await api("POST", "/auth/password/reset/confirm", { body: { ...fields, token } });
    then();
  }

  openSheet("Choose a new password", [
    form(newPasswordField("New password", "new_password"), "Save password", confirm),
    h("p.links", button("Ask for a new link", openForgotPassword, "text")),
  ]);
}
