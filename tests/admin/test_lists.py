import re
from datetime import timedelta

import pytest
from django.db import connection
from django.utils import timezone

from accounts.models import DeniedWord, Report, Token, User
from games import days
from games.admin import listing, panel, search
from games.models import DailyDeal, Deal, GameSession, OperatorAction, Result, ServiceKey
from games.models.contests import Contest
from games.models.series import EventSeries
from tests.admin.conftest import signed_in
from tests.admin.pages import (
    CONTESTS,
    DAILIES,
    DEALS,
    LISTS,
    LOG,
    QUEUE,
    RESULTS,
    SESSIONS,
    USERS,
    a_row_of_each_list,
    act,
    daily,
    done,
    fast_win,
    listed,
    page_of,
)
from tests.benchmarks import admin_lists
from tests.players import RUSSIAN_POINT, TRIPEAKS, stored


def add_rows(numbers):
    """A row of every kind for each number. Threes share a moment, so page ends fall inside ties."""
    for n in numbers:
        moment, user = timezone.now() - timedelta(seconds=n // 3), User.objects.create_user(f"bulk{n}")
        session = GameSession.objects.create(user=user, game=TRIPEAKS, deal="number", number=n + 1, created_at=moment)
        score = dict.fromkeys(["hints", "undos", "moves", "time_ms", "best_run"], 0)
        flags = {"face_up": False, "ranked": True, "flagged": True}
        Result.objects.create(session=session, user=user, game=TRIPEAKS, finished_at=moment, **score, **flags)
        Deal.objects.create(game=TRIPEAKS, number=n + 1)
        DailyDeal.objects.create(game=TRIPEAKS, number=n + 1, line="draw", date=days.today() - n * days.ONE_DAY)
        subject = OperatorAction.subject_of(user)
        OperatorAction.objects.create(operator_name="root", action="ban", subject=subject, summary="Ban", reason="Why")
        for reporter in User.objects.order_by("pk")[: 1 + n % 2]:
            Report.objects.create(reporter=reporter, player=user, reason="Rude")
        window = {"opens_at": moment, "closes_at": moment + days.ONE_DAY}
        Contest.objects.create(game=TRIPEAKS, maker=user, created_at=moment, **window)
        terms = {"title": f"Cup {n}", "game": TRIPEAKS, "deals": 1, "face_up": False, "every": "day"}
        EventSeries.objects.create(**terms, **window, day_of_month=1, made_until=moment)
        DeniedWord.objects.create(word=f"word{n}", key=f"word{n}")
        ServiceKey.objects.create(name=f"Key {n}", digest=b"%d" % n, prefix="ssk_")


def walk(client, page, query=""):
    """Every page that the Older link leads to."""
    pages = []
    while query is not None:
        pages.append(client.get(page + query).context["cl"])
        query = pages[-1].next_url
    return pages


def test_paging_shows_every_row_once(root):
    DeniedWord.objects.all().delete()
    add_rows(range(110))
    for model_admin in panel._registry.values():
        pages = walk(root, model_admin.url("changelist"))
        assert len(pages) == 3
        in_order = model_admin.get_queryset(None).order_by(f"-{model_admin.order_key}", "-pk")
        assert [row for page in pages for row in page.result_list] == list(in_order)


def test_a_filter_with_no_index_reads_a_bounded_stretch_and_misses_nothing(root, monkeypatch):
    monkeypatch.setattr(listing, "SCAN_ROWS", 10)
    add_rows(range(40))
    GameSession.objects.filter(number__in=[1, 12, 13, 40]).update(status="stuck")
    pages = walk(root, SESSIONS, "?status=stuck")
    assert [[row.number for row in page.result_list] for page in pages] == [[1, 12], [13], [], [40]]
    assert "looked through 10 rows" in root.get(SESSIONS, {"status": "stuck"}).text
    assert [row.number for row in listed(root, SESSIONS, status="stuck", q="bulk39")] == [40]


def test_a_large_table_is_estimated(root, monkeypatch):
    add_rows(range(5))
    assert "5 shown, of 5 in all" in root.get(DEALS).text
    Deal.objects.bulk_create(Deal(game=RUSSIAN_POINT, number=n) for n in range(2000))
    monkeypatch.setattr(listing, "EXACT_COUNT_BELOW", 100)
    with connection.cursor() as cursor:
        cursor.execute("ANALYZE games_deal")
    assert "50 shown, of about 2,000 in all" in root.get(DEALS).text


def test_queries_do_not_grow_with_the_rows(operator, django_assert_num_queries):
    queries = {"/admin/": 15, SESSIONS: 8, RESULTS: 8, QUEUE: 7, DAILIES: 7, CONTESTS: 7, LOG: 7}
    for numbers in (range(2), range(2, 60)):
        add_rows(numbers)
        Result.objects.filter(session__number__gt=30).update(flagged=False)  # the state of these reads their games
        for page in ("/admin/", *LISTS):
            with django_assert_num_queries(queries.get(page, 6), info=page):
                assert operator.get(page).status_code == 200


def test_users_are_found_by_the_start_of_a_name_or_address_or_by_id(root, player, stranger):
    for text in (" OWN", "owner@EX", "\uff4fwner", player.user.pk, player.user.player_id):
        assert listed(root, USERS, q=text) == [player.user]
    for text in ("wner", "%", "o_ner"):
        assert listed(root, USERS, q=text) == []


@pytest.mark.parametrize(
    ("name", "searches"),
    {
        "Bob Smith": ["smith", "SMI", "smith bob", "bob  s"],
        "Zoë": ["zoe", "ZOË", "zoe\u0308"],
        "Seán O'Dea": ["dea", "sean o\u2019dea"],
        "Anna-Maria_Bjørk": ["maria", "bjork"],
        "Иван Ёлкин": ["елкин", "ЁЛК"],
        "Nguyễn Văn Đức": ["nguyen duc"],
        "김 민준": ["민준"],
        "RudeDude": ["dude", "rude dude", "DUDE rude"],
        "BigSpam99": ["spam", "99", "spam99"],
        "mySPAMBot": ["spam", "bot"],
        "Big S.p.a.m": ["spam"],
        "ЗлойЁжик": ["ежик"],
        "GroßÄrger": ["arger", "gross arger"],
        "Bob田中": ["田中"],
    }.items(),
)
def test_users_are_found_by_any_word_of_a_name_with_or_without_accents(root, stranger, name, searches):
    user = User.objects.create_user(name)
    for text in searches:
        assert listed(root, USERS, q=text) == [user]


def test_users_are_found_by_a_former_name(root, new_player):
    player = new_player("Zoë Smith")
    done(act(root, USERS, "rename", player.user, username="polite"))
    assert listed(root, USERS, q="smith") == listed(root, USERS, q="zoe") == [player.user]


def test_a_players_links_filter_by_the_player(root, stranger, new_player, clock):
    strangers = fast_win(stranger)
    numeric = new_player(f"{strangers.pk:02}")  # as a text search, this name finds the stranger's result
    own = fast_win(numeric)
    for page, expected in {RESULTS: own, SESSIONS: own.session}.items():
        assert f'href="{page}?player={numeric.user.pk}"' in page_of(root, USERS, numeric.user)
        assert listed(root, page, player=numeric.user.pk) == [expected]
        assert listed(root, page, player=10**9) == []
        assert root.get(page, {"player": "ten"}).url == f"{page}?e=1"
    assert listed(root, SESSIONS, player=stranger.user.pk) == [strangers.session]


def test_lists_show_a_wins_real_state(operator, wins):
    for win in wins:
        done(act(operator, RESULTS, "clear_flag", win))
    done(act(operator, USERS, "ban", wins[0].user))
    assert listed(operator, RESULTS, state="ranked") == [wins[1]]
    done(act(operator, RESULTS, "void", wins[1]))
    for page in (RESULTS, SESSIONS):
        assert re.findall('class="tag bad">([^<]+)', operator.get(page).text) == ["void", "player banned"]
    assert ">void<" in page_of(operator, SESSIONS, wins[1].session)


def test_titles_have_names_and_no_slugs(root, player, stranger):
    for page, row in a_row_of_each_list(player, stranger).items():
        assert TRIPEAKS not in root.get(f"{page}{row.pk}/change/").context["title"]


def test_a_common_prefix_is_cut_short_and_keeps_the_exact_match(root, monkeypatch):
    monkeypatch.setattr(search, "MOST_PREFIX_MATCHES", 3)
    add_rows([12, 11, 10, 13, 1])
    assert {user.username for user in listed(root, USERS, q="bulk1")} == {"bulk1", "bulk10", "bulk11"}
    assert "Type more" in root.get(USERS, {"q": "bulk1"}).text


def test_games_are_found_by_player_id_number_and_day(root, player, stranger, clock):
    result = fast_win(player)
    clock.shift(timedelta(days=1))
    other = stored(stranger.start(number=77))
    for text in ("Owner", "owner@example.com", result.session_id, "2027-03-10"):
        assert listed(root, SESSIONS, q=text) == [result.session]
        assert listed(root, RESULTS, q=text) == [result]
    assert listed(root, RESULTS, q=result.pk) == [result]
    assert listed(root, SESSIONS, q="#77") == listed(root, SESSIONS, game=RUSSIAN_POINT) == [other]
    assert listed(root, SESSIONS, q="stranger", status="won") == []
    deal, tomorrows = Deal.objects.create(game=TRIPEAKS, number=77), daily(1)
    assert listed(root, DEALS, q="77") == listed(root, DEALS, kind="pending") == [deal]
    assert listed(root, DAILIES, q="2027-03-12") == listed(root, DAILIES, when="future") == [tomorrows]


def test_every_choice_of_every_filter_opens(root):
    add_rows(range(2))
    for page in LISTS:
        for spec in root.get(page).context["cl"].filter_specs:
            for value, _ in spec.lookup_choices:
                assert root.get(page, {spec.parameter_name: value}).context["cl"].has_active_filters


ODD_TEXT = [
    *("\x00", "a\x00b", "9" * 19, "9" * 5000, "-1", "²", "٣", "1e9", "\\", "'", '"', "%s", "_", "1_", "_1", "\u3000"),
    *(
        "0001-01-01",
        "9999-12-31",
        "2027-02-30",
        "0001-01-01 00:00:00+23:00",
        "6f1c-not-a-uuid",
        "<b>",
        "@",
        "\u3300" * 200,
        "\u0301",
    ),
]


@pytest.mark.parametrize("page", LISTS)
def test_odd_text_is_never_a_server_error(root, page):
    DeniedWord.objects.all().delete()
    add_rows(range(1))
    for text in ODD_TEXT:
        assert root.get(page, {"q": text}).status_code == 200
        assert root.get(page, {"after": text}).status_code in (200, 302)
        assert root.get(page, {"game": text}).status_code == 302
        assert root.get(f"{page}{text}/change/").status_code == 302
        for action in ("void", "ban", "replace_daily"):
            assert root.post(f"{page}do/{action}/", query_params={"id": text}).status_code in (302, 404)
        assert root.post(page, {"action": "void", "index": text, "_selected_action": text}).status_code in (200, 302)


def test_no_secret_is_shown_or_can_be_filtered_or_sorted_by(root, player):
    user, digest = player.user, bytes(Token.objects.get().digest).hex()
    for page in (USERS, f"{USERS}{user.pk}/change/"):
        text = root.get(page).text
        assert "owner@example.com" in text
        assert user.password.rpartition("$")[2] not in text
        assert digest not in text
    for page, query in [(USERS, "password__startswith=m"), (DAILIES, "number__gte=5"), (DAILIES, "o=4")]:
        assert root.get(f"{page}?{query}").url == f"{page}?e=1"


def test_the_benchmarks_rows_still_fit_the_tables(db):
    admin_lists.seed(1000)
    client = signed_in(User.objects.create_superuser("root"))
    for kind, address in admin_lists.addresses(client, 1000):
        if "search" not in kind and kind != "filter":
            admin_lists.fetch(client, address)
