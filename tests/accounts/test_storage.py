import json
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from functools import partial

import pytest
from django.db import connection

from accounts import storable
from accounts.http.problems import Invalid
from accounts.models import Storage, StorageItem, User
from accounts.services import purge, storage, storage_data, users
from tests.players import Player, ok, problem
from tests.races import at_once, meet_before

STALE = (409, "stale_version")


def put(player, key, value, version=0, **options):
    return player.request("put", f"/me/storage/{key}", {"value": value, "version": version}, **options)


def put_text(player, text):
    return player.request("put", "/me/storage/save", b'{"version":0,"value":%b}' % text.encode(errors="surrogatepass"))


def read(player, key):
    return ok(player.get(f"/me/storage/{key}"))


def listed(player):
    return ok(player.get("/me/storage"))["results"]


def fill(player, count, prefix="key"):
    user = player.user
    for number in range(count):
        storage.put(user, f"{prefix}{number}", number, 0)


def test_a_key_is_written_read_listed_and_deleted_by_its_player_alone(guest, player, anyone):
    first = ok(put(guest, "save", {"level": 1}))
    assert first == {"key": "save", "value": {"level": 1}, "version": 1, "conflicts": []}
    second, other = ok(put(guest, "save", None, 1)), ok(put(guest, "Spiel%20%C3%A4.1", []))
    assert (second["version"], read(guest, "save"), other["key"]) == (2, second, "Spiel ä.1")
    assert listed(guest) == [other, second]
    assert (listed(player), problem(player.get("/me/storage/save"))) == ([], (404, "not_found"))
    assert problem(anyone.get("/me/storage")) == (401, "not_authenticated")
    for who in (player, guest, guest):
        ok(who.delete("/me/storage/save"), 204)
    assert listed(guest) == [other]


def test_a_stale_write_gets_what_is_stored(guest):
    assert put(guest, "save", 1, 3).json()["stored"] is None
    stored = ok(put(guest, "save", "mine"))
    for reply in (
        put(guest, "save", "late"),
        put(guest, "save", "mine", 2),
        guest.delete("/me/storage/save?version=2"),
    ):
        assert (problem(reply), reply.json()["stored"]) == (STALE, stored)
    assert guest.request("delete", "/me/storage/save", {"version": 2}).json()["error_codes"] == {"version": ["in_body"]}
    assert problem(guest.delete("/me/storage/save?vesion=2")) == (400, "invalid")
    assert listed(guest) == [stored]
    ok(guest.delete("/me/storage/save?version=1"), 204)
    assert listed(guest) == []


def test_only_the_same_value_is_a_retry(guest):
    first = ok(put(guest, "save", {"a": 1, "b": [0]}))
    assert ok(put(guest, "save", {"b": [0], "a": 1})) == first
    for other in ({"a": 1.0, "b": [0]}, {"a": True, "b": [0]}, {"a": 1, "b": [False]}):
        assert problem(put(guest, "save", other)) == STALE
    assert json.dumps(read(guest, "save")) == json.dumps(first)


def test_the_same_value_from_another_device_or_tab_is_no_retry(player):
    ok(put(player, "coins", 1))
    assert problem(put(Player().login("owner"), "coins", 1)) == STALE
    tabs = [put(player, "coins", 2, 1, headers={"Idempotency-Key": tab}).status_code for tab in ("a", "b", "a")]
    assert tabs == [200, 409, 200]


def test_versions_never_repeat_and_a_late_retry_changes_nothing(guest):
    create = partial(put, guest, "save", "one", headers={"Idempotency-Key": "a"})
    first = ok(create())
    ok(put(guest, "save", "two", 1))
    ok(guest.delete("/me/storage/save"), 204)
    assert (problem(put(guest, "save", "two", 1)), ok(create()), listed(guest)) == (STALE, first, [])
    again = ok(put(guest, "save", "three"))
    assert again["version"] == 3
    assert problem(put(guest, "save", "two", 1)) == problem(guest.delete("/me/storage/save?version=2")) == STALE
    assert (ok(create()), listed(guest)) == (first, [again])


def test_deleted_keys_leave_one_row(guest):
    for number in range(5):
        ok(put(guest, f"key{number}", 1))
        ok(guest.delete(f"/me/storage/key{number}"), 204)
    assert (StorageItem.objects.count(), Storage.objects.count()) == (0, 1)


@pytest.mark.parametrize(
    "text",
    [
        *("null", "false", '""', "{}", "1.0", "-0.0", "1e308", "5e-324", str(-(10**400)), "[[[[[[[1]]]]]]]"),
        *('{"z":"\\\\u0000","":"\\ud83c\\udca1","a":"\uffff"}', '"%s"' % ("é" * 16_000)),
    ],
    ids=lambda text: ascii(text[:20]),
)
def test_a_value_comes_back_as_it_is(guest, text):
    replies = [ok(put_text(guest, text)), ok(put_text(guest, text)), read(guest, "save"), *listed(guest)]
    replies += [put(guest, "save", 0, 9).json()["stored"], *ok(guest.get("/me/export"))["storage"]]
    assert [repr(reply["value"]) for reply in replies] == [repr(json.loads(text))] * 6


@pytest.mark.parametrize(
    ("text", "status", "cause"),
    [
        *((text, 400, "U+0000") for text in ('"a\\u0000"', '[{"\\u0000":1}]')),
        *((text, 400, "surrogate") for text in ('"\\ud800"', '{"\\udc00":1}', '["\ud800"]')),
        *((text, 400, "NaN, an infinity") for text in ("NaN", "[-Infinity]", '{"a":1e999}')),
        *(("[" * levels + "]" * levels, 400, "levels deep") for levels in (8, 16_000)),
        ("9" * 5000, 400, "4300 digits"),
        ('"%s"' % ("x" * 32_768), 413, "32768 bytes"),
        ("[%s1]" % ("1e15," * 2000), 400, "as compact JSON"),
    ],
    ids=lambda part: ascii(str(part)[:20]),
)
def test_a_bad_value_is_refused_with_its_cause(guest, text, status, cause):
    reply = put_text(guest, text)
    assert (reply.status_code, listed(guest)) == (status, [])
    assert cause in reply.json()["detail"]


def test_a_program_meets_the_cap_on_depth_too(guest):
    with pytest.raises(Invalid, match="more than 7 levels"):
        storage.put(guest.user, "save", json.loads("[" * 8 + "]" * 8), 0)


@pytest.mark.parametrize("key", ["k" * 101, "a%00", "a%0A", "%ED%A0%80", "%FF", "a%2Fb", "%2E%2E"])
def test_a_bad_key_is_refused_by_name(guest, key):
    for reply in (put(guest, key, 1), guest.get(f"/me/storage/{key}"), guest.delete(f"/me/storage/{key}")):
        assert (reply.status_code, list(reply.json()["errors"])) == (400, ["key"])


@pytest.mark.parametrize(("body", "field"), [({"value": 1}, "version"), ({"version": 0}, "value")])
def test_both_fields_are_needed(guest, body, field):
    assert guest.request("put", "/me/storage/save", body).json()["error_codes"] == {field: ["required"]}


def test_a_full_storage_is_one_page_in_a_few_queries(guest, django_assert_max_num_queries):
    user = guest.user
    for number in range(storage.MAX_KEYS):
        storage.put(user, f"{number:k>100}", "x" * (storable.MAX_VALUE_BYTES - 2), 0)
    with django_assert_max_num_queries(3):
        page = ok(guest.get("/me/storage"))
    assert (len(page["results"]), page["next"]) == (100, None)
    assert problem(put(guest, "more", 1)) == (409, "too_many_keys")


@pytest.mark.parametrize(
    ("page_bytes", "query", "sizes"), [(2, {}, [2, 2, 1]), (0, {}, [1] * 5), (9, {"limit": 3}, [3, 2])]
)
def test_a_page_ends_at_its_bytes_or_its_limit(guest, monkeypatch, page_bytes, query, sizes):
    fill(guest, 5, "ключ")
    monkeypatch.setattr(storage, "PAGE_BYTES", page_bytes)
    pages = [ok(guest.get("/me/storage", **query))]
    while pages[-1]["next"]:
        pages.append(ok(guest.get(pages[-1]["next"])))
    assert [len(page["results"]) for page in pages] == sizes
    assert [item for page in pages for item in page["results"]] == ok(guest.get("/me/export"))["storage"]
    assert [problem(guest.get("/me/storage", cursor=bad)) for bad in ("AA", "_w")] == [(400, "invalid")] * 2


def test_storage_is_rate_limited(guest, settings, redis_client):
    settings.SOLITAIRE_THROTTLING = True
    settings.SOLITAIRE_RATE_LIMITS = settings.SOLITAIRE_RATE_LIMITS | {"storage": (1, 3600), "storage_lists": (1, 3600)}
    assert [put(guest, "save", 1).status_code for _ in range(2)] == [200, 429]
    assert [guest.get("/me/storage").status_code for _ in range(2)] == [200, 429]


# ---- The account's life ----


def sign_in_with(**values):
    guest = Player.guest()
    for key, value in values.items():
        ok(put(guest, key, value))
    return guest.login("owner")


def test_guests_values_gather_as_conflicts_until_the_next_write(player, guest):
    ok(put(player, "save", "mine"))
    for version in range(3):
        ok(put(guest, "save", {"n": version}, version))
    only_the_guests = ok(put(guest, "theme", "dark"))
    StorageItem.objects.filter(user=guest.user, key="save").update(conflicts=['"older"'])
    guest.login("owner")
    sign_in_with(save=None)
    merged = {"key": "save", "value": "mine", "version": 5, "conflicts": ["older", {"n": 2}, None]}
    assert listed(player) == ok(player.get("/me/export"))["storage"] == [merged, only_the_guests]
    assert put(player, "save", "mine").json()["stored"] == merged
    assert (
        ok(put(player, "save", "both", 5))
        == read(player, "save")
        == merged | {"value": "both", "version": 6, "conflicts": []}
    )
    assert (Storage.objects.count(), StorageItem.objects.count()) == (1, 2)


@pytest.mark.parametrize("deleter", ["guest", "player"])
def test_a_merge_repeats_no_version_of_a_key_that_one_side_deleted(player, guest, deleter):
    one, other = (guest, player) if deleter == "guest" else (player, guest)
    for version in range(3):
        ok(put(one, "save", "gone", version))
    ok(one.delete("/me/storage/save"), 204)
    ok(put(other, "save", "kept"))
    guest.login("owner")
    assert (read(player, "save")["version"], ok(put(player, "new", 1))["version"]) == (4, 4)


def test_the_oldest_conflicts_make_room_past_their_cap(player, monkeypatch):
    monkeypatch.setattr(storage_data, "MAX_CONFLICT_BYTES", 4)
    for value in (10, 20, 30, 40):
        sign_in_with(save=value)
    assert (read(player, "save")["value"], read(player, "save")["conflicts"]) == (10, [30, 40])


def test_an_account_past_the_cap_can_update_and_delete_but_not_add(player, monkeypatch):
    monkeypatch.setattr(storage, "MAX_KEYS", 2)
    fill(player, 2)
    sign_in_with(more=1)
    assert len(listed(player)) == 3
    for key in ("more", "key0"):
        ok(put(player, key, "changed", 1))
        assert problem(put(player, "new", 1)) == (409, "too_many_keys")
        ok(player.delete(f"/me/storage/{key}"), 204)
    ok(put(player, "new", 1))


def test_a_deletion_takes_the_storage(player, guest):
    for who in (player, guest):
        fill(who, 2)
    ok(player.delete("/me"), 204)
    assert (Storage.objects.get().pk, StorageItem.objects.count()) == (guest.user.pk, 2)


def test_the_purge_keeps_a_guest_who_only_has_storage_and_clears_what_the_last_release_left(clock, guest, player):
    emptied = Player.guest()
    for who in (guest, player, emptied):
        fill(who, 1)
    ok(emptied.delete("/me/storage/key0"), 204)
    with connection.cursor() as cursor:
        cursor.execute("DELETE FROM accounts_token WHERE user_id = %s", [owner := player.user.pk])
        cursor.execute("DELETE FROM accounts_user WHERE id = %s", [owner])
    clock.shift(timedelta(days=31))
    assert not purge.purge()
    assert [model.objects.count() for model in (User, Storage, StorageItem)] == [1, 1, 1]
    assert read(guest, "key0")["value"] == 0


# ---- Races ----


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("version", [0, 1])
def test_of_writes_at_one_version_exactly_one_wins(monkeypatch, version):
    guest = Player.guest()
    fill(guest, version)
    meet_before(monkeypatch, storage, "lock", 4)
    replies = at_once(*(partial(put, guest, "key0", name, version) for name in "abcd"))
    won, *lost = sorted(replies, key=lambda reply: reply.status_code)
    assert [reply.json().get("stored") for reply in lost] == [ok(won)] * 3
    assert read(guest, "key0") == ok(put(guest, "key0", won.json()["value"], version)) == won.json()
    assert won.json()["version"] == version + 1


@pytest.mark.django_db(transaction=True)
def test_the_cap_on_keys_holds_in_a_race(monkeypatch):
    guest = Player.guest()
    fill(guest, storage.MAX_KEYS - 1)
    meet_before(monkeypatch, storage, "lock", 3)
    replies = at_once(*(partial(put, guest, key, 1) for key in "abc"))
    assert (sorted(reply.status_code for reply in replies), len(listed(guest))) == ([200, 409, 409], 100)


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("ending", ["merge", "deletion"])
@pytest.mark.parametrize("write_is_first", [True, False])
def test_a_write_that_races_the_accounts_end_is_kept_or_refused(monkeypatch, ending, write_is_first):
    owner, guest = Player.registered("owner"), Player.guest()
    end = partial(Player(guest.token).login, "owner") if ending == "merge" else partial(users.delete, guest.user)
    lock, ended = storage.lock, []

    def wait_until_it_queues():
        with connection.cursor() as cursor:
            while not cursor.execute("SELECT 1 FROM pg_locks WHERE NOT granted").fetchone():
                assert not ended[0].done(), ended[0].result()

    def lock_as_it_ends(user_id):
        user = lock(user_id) if write_is_first else None
        ended.append(other_thread.submit(at_once, end))
        wait_until_it_queues() if user else ended[0].result(60)
        return user or lock(user_id)

    monkeypatch.setattr(storage, "lock", lock_as_it_ends)
    with ThreadPoolExecutor(1) as other_thread:
        assert put(guest, "save", 1).status_code == (200 if write_is_first else 401)
    ended[0].result()
    kept = write_is_first and ending == "merge"
    assert len(listed(owner)) == StorageItem.objects.count() == Storage.objects.count() == kept
