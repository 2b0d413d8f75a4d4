from django.contrib import admin

from solitaire_golf.models import Achievement, MinimumVersion, RemoteSetting

admin.site.register(RemoteSetting, list_display=["key", "value", "until"])
admin.site.register(MinimumVersion, list_display=["platform", "version"])
admin.site.register(
    Achievement,
    list_display=["name", "player", "earned_at"],
    list_select_related=["player"],
    raw_id_fields=["player"],
)
