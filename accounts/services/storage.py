"""Versioned storage for each player. A write holds the account's lock, as a merge and a deletion do."""

import json
from collections.abc import Callable
from typing import Annotated, Any, TypedDict

from django.db import transaction

from accounts import errors, storable
from accounts.http.problems import NotFound
from accounts.models import Storage, StorageItem, User
from accounts.services import receipts
from accounts.services.locks import lock
from accounts.services.tokens import digest_of

MAX_KEYS = 100
PAGE_KEYS = 1000
PAGE_BYTES = 4 * 1024 * 1024  # so that an account within its caps has one page

JsonValue = Annotated[Any, dict[str, Any] | list[Any] | str | float | bool | None]


class StoredValue(TypedDict):
    """`value` is any JSON.

    `conflicts` has what guests kept under this key when they signed in to the account, oldest first. The next write
    empties it.
    """

    key: str
    value: JsonValue
    version: int
    conflicts: list[JsonValue]


def describe(item: StorageItem, load: Callable[[str], Any] = json.loads) -> StoredValue:
    conflicts = [load(text) for text in item.conflicts]
    return {"key": item.key, "value": load(item.value), "version": item.version, "conflicts": conflicts}


def get(user: User, key: str) -> StorageItem:
    storable.check_key(key)
    if item := user.storage_items.filter(key=key).first():
        return item
    raise NotFound("Nothing is stored under this key. Write it with version 0.")


def page(user: User, after: str = "", limit: int = PAGE_KEYS) -> tuple[list[StorageItem], str | None]:
    """Items in the order of their keys, and the `after` of the next page, if there is one."""
    rest = user.storage_items.filter(key__gt=after).order_by("key")
    keys: list[str] = []
    room, last = PAGE_BYTES, None
    for key, size in rest.values_list("key", "size")[: limit + 1]:
        room -= size
        if keys and (room < 0 or len(keys) == limit):
            last = keys[-1]
            break
        keys.append(key)
    return list(rest.filter(key__in=keys)), last


def put(
    user: User, key: str, value: Any, version: int, once: receipts.Key | None = None, token_id: int = 0
) -> StoredValue:
    """Write the key if it is at `version`, which is 0 for one that is not there. A retry gets the same reply."""
    storable.check_key(key)
    text = storable.text_of(value)
    request = f"{version} {storable.canonical(text)}"
    # With its sender, or two devices that each add one to a count would both be told that they had.
    fingerprint = digest_of(f"{token_id} {once and once.name} {request}").hex()
    once = once and once._replace(request=request)
    new_version, _ = receipts.once(once, lambda: _write(user, key, text, version, fingerprint))
    return {"key": key, "value": value, "version": new_version, "conflicts": []}


@transaction.atomic
def _write(user: User, key: str, text: str, version: int, fingerprint: str) -> int:
    user = lock(user.pk)
    item = user.storage_items.filter(key=key).first()
    if item and item.last_write == fingerprint:
        return item.version
    _check_version(item, version)
    item = item or _new_item(user, key)
    item.value, item.conflicts, item.size = text, [], storable.size_of(text)
    item.version, item.last_write = item.version + 1, fingerprint
    item.save()
    return item.version


def _new_item(user: User, key: str) -> StorageItem:
    if user.storage_items.order_by()[MAX_KEYS - 1 :].exists():
        raise errors.TooManyKeys(f"A player may have at most {MAX_KEYS} keys. Delete one to make room.")
    storage, _ = Storage.objects.get_or_create(user=user)
    return StorageItem(user=user, key=key, version=storage.deleted_version)


@transaction.atomic
def delete(user: User, key: str, version: int | None = None) -> None:
    """With a version, only if the key is still at it. A key that is gone already is no fault."""
    storable.check_key(key)
    user = lock(user.pk)
    if item := user.storage_items.filter(key=key).first():
        if version is not None:
            _check_version(item, version)
        Storage.objects.filter(user=user, deleted_version__lt=item.version).update(deleted_version=item.version)
        item.delete()


def _check_version(item: StorageItem | None, version: int) -> None:
    if item is None and version:
        raise errors.StaleValue("Nothing is stored under this key. Write it with version 0.", stored=None)
    if item and item.version != version:
        detail = f"The key is at version {item.version}, not {version}. Go on from `stored`."
        raise errors.StaleValue(detail, stored=describe(item))
