"""What every page of the panel shares. Rows are read-only, and change only through an Operation."""

from collections.abc import Sequence
from typing import Any
from urllib.parse import urlencode

from django.contrib import admin, messages
from django.contrib.admin.helpers import ACTION_CHECKBOX_NAME
from django.core.exceptions import PermissionDenied, ValidationError
from django.db.models import Model, Q
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.urls import URLPattern, path, reverse

from games.admin.actions import Operation, operator_of
from games.admin.listing import CursorList
from games.models import OperatorAction

LOG_ENTRIES_SHOWN = 20


class ReadOnlyAdmin(admin.ModelAdmin):
    order_key = "id"  # needs an index
    operations: Sequence[Operation] = ()
    search_is_indexed = True
    lists_part_of_table = False
    introduction = ""

    list_per_page = 50
    search_fields = ["pk"]  # only makes Django draw the box: `search` does the work
    sortable_by = ()
    show_facets = admin.ShowFacets.NEVER
    change_list_template = "admin/panel/list.html"
    change_form_template = "admin/panel/detail.html"

    def search(self, request: HttpRequest, text: str) -> Q:
        raise NotImplementedError

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Model | None = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Model | None = None) -> bool:
        return False

    def get_changelist(self, request: HttpRequest, **kwargs: Any) -> type[CursorList]:
        return CursorList

    def get_urls(self) -> list[URLPattern]:
        view = self.admin_site.admin_view(self.operation_view)
        name = f"{self.opts.app_label}_{self.opts.model_name}_do"
        return [path("do/<slug:action>/", view, name=name), *super().get_urls()]

    def url(self, page: str, *args: object) -> str:
        return reverse(f"admin:{self.opts.app_label}_{self.opts.model_name}_{page}", args=args)

    def _allowed(self, request: HttpRequest) -> list[Operation]:
        return [operation for operation in self.operations if operation.allowed(operator_of(request))]

    def operation_url(self, action: str, *ids: object) -> str:
        return self.url("do", action) + (f"?{urlencode({'id': ids}, doseq=True)}" if ids else "")

    def buttons(self, request: HttpRequest, row: Model | None) -> list[tuple[str, str]]:
        """Labels and addresses of the actions on this row, or with None, of those that need no row."""
        return [
            (operation.action.label, self.operation_url(operation.action, *([row.pk] if row else [])))
            for operation in self._allowed(request)
            if operation.takes_rows == (row is not None) and operation.offered(operator_of(request), row)
        ]

    # ---- The list ----

    def changelist_view(self, request: HttpRequest, extra_context: dict[str, Any] | None = None) -> HttpResponse:
        title = str(self.opts.verbose_name_plural).capitalize()
        context = {"title": title, "introduction": self.introduction, "buttons": self.buttons(request, None)}
        return super().changelist_view(request, context)

    def get_actions(self, request: HttpRequest) -> dict[str, Any]:
        in_bulk = [operation.action for operation in self._allowed(request) if operation.takes_many]
        return {action.value: (self.response_action, action.value, action.label) for action in in_bulk}

    def response_action(self, request: HttpRequest, queryset: Any) -> HttpResponse | None:
        """Takes the ticked rows to the action's page. "Select all" never reaches past the page."""
        action = request.POST.get("action", "")
        if action not in self.get_actions(request):
            messages.warning(request, "Choose an action.")
            return None
        return redirect(self.operation_url(action, *request.POST.getlist(ACTION_CHECKBOX_NAME)[: self.list_per_page]))

    # ---- One row ----

    def detail_context(self, request: HttpRequest, row: Any) -> dict[str, Any]:
        log = OperatorAction.objects.filter(subject=OperatorAction.subject_of(row)).order_by("-pk")
        may_read_log = self.operations and request.user.has_perm("games.view_operatoraction")
        return {
            "title": str(row),
            "subtitle": None,
            "buttons": self.buttons(request, row),
            "log": log[:LOG_ENTRIES_SHOWN] if may_read_log else [],
        }

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any
    ) -> HttpResponse:
        return super().render_change_form(request, context | self.detail_context(request, kwargs["obj"]), **kwargs)

    def history_view(self, request: HttpRequest, object_id: str, extra_context: Any = None) -> HttpResponse:
        raise Http404("A row's log is on its own page.")

    # ---- An action ----

    def operation_view(self, request: HttpRequest, action: str) -> HttpResponse:
        operation = next((operation for operation in self.operations if operation.action == action), None)
        if operation is None:
            raise Http404("There is no such action.")
        if not (operation.allowed(operator_of(request)) and self.has_view_permission(request)):
            raise PermissionDenied
        rows = self._chosen_rows(request, operation)
        if operation.takes_rows and not rows:
            messages.warning(request, f"Nothing was done: that {self.opts.verbose_name} is not in this list now.")
            return redirect(self.url("changelist"))
        stays_on_row = len(rows) == 1 and not self.lists_part_of_table
        back = self.url("change", rows[0].pk) if stays_on_row else self.url("changelist")
        initial = operation.initial(rows[0]) if rows else request.GET.dict()
        form = operation.form(request.POST if request.method == "POST" else None, initial=initial)
        if form.is_valid() and operation.run(request, form, rows):
            return redirect(back)
        context = {
            **self.admin_site.each_context(request),
            "title": operation.action.label,
            "explanation": operation.explanation,
            "rows": [(self.describe(row), self.url("change", row.pk)) for row in rows],
            "form": form,
            "back": back,
        }
        return TemplateResponse(request, "admin/panel/operation.html", context)

    def describe(self, row: Any) -> str:
        return str(row)

    def _chosen_rows(self, request: HttpRequest, operation: Operation) -> list[Model]:
        most = self.list_per_page if operation.takes_many else int(operation.takes_rows)
        try:
            ids = [self.opts.pk.clean(text, None) for text in request.GET.getlist("id")[:most] if text]
        except ValidationError:
            raise Http404("That is not an id.") from None
        return list(self.get_queryset(request).filter(pk__in=ids).order_by("-pk"))
