"""What every list and row of the panel shares. Rows are read-only, and change only through an Operation."""

from typing import Any

from django.contrib import admin
from django.db.models import Model, Q, QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect

from games.admin import search
from games.admin.action_pages import ActionPages
from games.admin.listing import CursorList
from games.models import OperatorAction

LOG_ENTRIES_SHOWN = 20


def log_for(request: HttpRequest, condition: Q, most: int = LOG_ENTRIES_SHOWN) -> QuerySet[OperatorAction]:
    """The latest entries, for someone who may read the log."""
    entries = OperatorAction.objects.filter(condition).order_by("-pk")[:most]
    return entries if request.user.has_perm("games.view_operatoraction") else entries.none()


class ReadOnlyAdmin(ActionPages):
    order_key = "id"  # needs an index
    search_is_indexed = True
    heading = ""  # of the list, and its link in the menu; by default the model's plural
    introduction = ""

    list_per_page = 50
    search_fields = ["pk"]  # only makes Django draw the box: `search` does the work
    sortable_by = ()
    show_facets = admin.ShowFacets.NEVER
    change_list_template = "admin/panel/list.html"
    change_form_template = "admin/panel/detail.html"

    def search(self, request: HttpRequest, text: str) -> Q:
        raise NotImplementedError

    def get_search_results(self, request: HttpRequest, queryset: Any, search_term: str) -> tuple[QuerySet[Any], bool]:
        """For `autocomplete_fields` on a package's page. Our own lists call `search` themselves."""
        text = search_term.strip()
        found = self.search(request, text) if 0 < len(text) <= search.LONGEST_TEXT else search.NOTHING
        return queryset.filter(found).order_by("-pk"), False

    def oldest_first(self, request: HttpRequest) -> bool:
        return False

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Model | None = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Model | None = None) -> bool:
        return False

    # ---- The list ----

    def get_changelist(self, request: HttpRequest, **kwargs: Any) -> type[CursorList]:
        return CursorList

    def changelist_view(self, request: HttpRequest, extra_context: dict[str, Any] | None = None) -> HttpResponse:
        title = self.heading or str(self.opts.verbose_name_plural).capitalize()
        context = {"title": title, "introduction": self.introduction, "buttons": self.buttons(request, None)}
        return super().changelist_view(request, context)

    # ---- One row ----

    def change_view(self, request: HttpRequest, object_id: str, *args: Any, **kwargs: Any) -> HttpResponse:
        """A row that has left a queue is still there, as Back finds after an action. Its usual page shows it."""
        usual: Any = self.opts.proxy_for_model
        if usual and self.has_view_permission(request) and self.get_object(request, object_id) is None:
            return redirect(f"admin:{usual._meta.app_label}_{usual._meta.model_name}_change", object_id)
        return super().change_view(request, object_id, *args, **kwargs)

    def log_condition(self, row: Any) -> Q:
        return Q(subject=OperatorAction.subject_of(row))

    def detail_context(self, request: HttpRequest, row: Any) -> dict[str, Any]:
        return {
            "title": self.describe(row),
            "subtitle": None,
            "buttons": self.buttons(request, row),
            "log": log_for(request, self.log_condition(row)) if self.operations else [],
        }

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any
    ) -> HttpResponse:
        return super().render_change_form(request, context | self.detail_context(request, kwargs["obj"]), **kwargs)

    def history_view(self, request: HttpRequest, object_id: str, extra_context: Any = None) -> HttpResponse:
        raise Http404("A row's log is on its own page.")
