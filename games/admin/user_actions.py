"""The actions on an account, which its own page and the queue of reports share."""

from typing import Any

from django import forms

from games.admin.actions import Operation, ReasonForm
from games.models import Action
from games.services import operations
from games.services.operations import Access, may_manage, results, support

LONGEST_BAN_DAYS = 3650


class BanForm(ReasonForm):
    days = forms.IntegerField(
        required=False, min_value=1, max_value=LONGEST_BAN_DAYS, help_text="Leave it empty for a ban with no end."
    )


class RenameForm(ReasonForm):
    username = forms.CharField(label="New name", max_length=200)


class AccessForm(ReasonForm):
    access = forms.ChoiceField(choices=Access.choices)


class DeleteForm(ReasonForm):
    confirm = forms.BooleanField(label="Delete it for good", error_messages={"required": "Tick this to go on."})

    def clean(self) -> dict[str, Any]:
        self.cleaned_data.pop("confirm", None)
        return self.cleaned_data


BAN = Operation(
    Action.BAN,
    operations.ban,
    "The account is signed out, cannot sign in, and leaves every leaderboard. Its games are kept, "
    "and open reports about it are closed.",
    lambda operator, user: user.is_active and user != operator and may_manage(operator, user),
    BanForm,
    in_bulk=True,
    dangerous=True,
)
UNBAN = Operation(
    Action.UNBAN,
    operations.unban,
    "The account can sign in again, and returns to the leaderboards.",
    lambda operator, user: not user.is_active and may_manage(operator, user),
)
RENAME = Operation(
    Action.RENAME,
    operations.rename,
    "The new name shows on every leaderboard at once, and the player cannot take the old one back. "
    "They sign in with the new name, or by email address. Open reports about them are closed.",
    lambda operator, user: not user.is_guest and may_manage(operator, user),
    RenameForm,
)
REMOVE_DISPLAY_NAME = Operation(
    Action.REMOVE_DISPLAY_NAME,
    support.remove_display_name,
    "Others see the guest's own name again, and the guest cannot take this one back. "
    "Open reports about them are closed.",
    lambda operator, user: bool(user.display_name),
)
VOID_ALL = Operation(
    Action.VOID_ALL,
    results.void_all,
    "Every win so far leaves the leaderboards and streaks. Results can be restored from their list. "
    "Open reports about the player are closed.",
    may_manage,
    dangerous=True,
)
SEND_RESET_LINK = Operation(
    Action.SEND_RESET_LINK,
    support.send_reset_link,
    "A link goes to the account's own address. It works once, within an hour, and you do not see it.",
    lambda operator, user: bool(user.email) and user.is_active and may_manage(operator, user),
    in_bulk=False,
)
SIGN_OUT = Operation(
    Action.SIGN_OUT,
    support.sign_out,
    "Every device, and this panel if the account is staff, must sign in again. The password stays as it is.",
    lambda operator, user: not user.is_guest and user.is_active and may_manage(operator, user),
)
EXPORT = Operation(
    Action.EXPORT,
    support.allow_export,
    "Downloads the same JSON file that the player gets. Send it only to the account's owner.",
    may_manage,
    in_bulk=False,
)
DELETE_ACCOUNT = Operation(
    Action.DELETE_ACCOUNT,
    support.delete_account,
    "The account and all its games are erased, as if the player had asked through the API. This cannot be undone. "
    "The log keeps your reason, without the account's names and address.",
    lambda operator, user: not user.is_staff,
    DeleteForm,
    dangerous=True,
    removes_row=True,
)
SET_ACCESS = Operation(
    Action.SET_ACCESS,
    operations.set_access,
    "A viewer reads this panel. An operator also runs its actions. A superuser also manages staff. "
    "The account needs a password to sign in here.",
    lambda operator, user: not user.is_guest and user != operator,
    AccessForm,
    initial=lambda user: {"access": operations.access_of(user)},
)
