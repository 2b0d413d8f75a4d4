"""The page that asks for an action's reason and then calls its service."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, cast

from django import forms
from django.contrib import messages
from django.http import HttpRequest

from accounts.http.problems import Problem
from accounts.models import User
from games.models import Action, OperatorAction
from games.models.operations import MAX_REASON_LENGTH
from games.services import operations


def operator_of(request: HttpRequest) -> User:
    """The admin site lets no anonymous request reach a view."""
    return cast(User, request.user)


class ReasonForm(forms.Form):
    """Its fields are the service's keyword arguments."""

    reason = forms.CharField(
        max_length=MAX_REASON_LENGTH,
        widget=forms.Textarea({"rows": 3}),
        help_text="Goes into the log with your name. Players do not see it.",
    )


@dataclass(frozen=True)
class Operation:
    action: Action
    service: Callable[..., OperatorAction]
    explanation: str
    # Only decides whether the button is shown. The service checks again, under its lock.
    offered: Callable[[User, Any], bool] = lambda operator, row: True
    form: type[ReasonForm] = ReasonForm
    initial: Callable[[Any], dict[str, Any]] = lambda row: {}
    allowed: Callable[[User], bool] = operations.may_operate
    takes_rows: bool = True

    @property
    def takes_many(self) -> bool:
        """A name or a number is typed for one row."""
        return self.takes_rows and self.form is ReasonForm

    def run(self, request: HttpRequest, form: ReasonForm, rows: Sequence[Any]) -> bool:
        """One transaction a row, so a refusal stops no other. False if nothing was done; the form then says why."""
        done, refusals = [], []
        for arguments in [(row,) for row in rows] if self.takes_rows else [()]:
            try:
                done.append(self.service(operator_of(request), *arguments, **form.cleaned_data))
            except Problem as refusal:
                refusals.append(refusal)
        for entry in done:
            messages.success(request, entry.summary)
        for problem in refusals:
            if done:
                messages.warning(request, problem.detail)
            else:
                add_problem(form, problem)
        return bool(done)


def add_problem(form: forms.BaseForm, problem: Problem) -> None:
    for field, errors in (problem.extra.get("errors") or {None: [problem.detail]}).items():
        form.add_error(field if field in form.fields else None, errors)
