"""PostgreSQL must end a name's words where the deny-list ends them."""

import pytest
from django.db import connection
from hypothesis import given, settings
from hypothesis import strategies as st

from accounts import name_search, name_tails, name_words, names
from accounts.models import User
from games.admin import search
from tests.admin.pages import USERS, WORDS, act, done, listed

LETTERS = "abzABZ019 ._-'’ßẞéÉøØİıǅжЖёЁσςΣάΆ田中김カبی٣ẠạԱա𐐀𐐨"


@pytest.mark.django_db
@settings(deadline=None, max_examples=300)
@given(st.text(LETTERS, min_size=1, max_size=12).map(names.tidy))
def test_a_name_has_a_tail_from_each_edge_of_a_word(name):
    keys = (names.match_key(name[edge:]) for edge in name_words.word_edges(name))
    with connection.cursor() as cursor:
        cursor.execute(f"SELECT tsvector_to_array({name_tails.FUNCTION}(%s))", [name])
        assert set(cursor.fetchone()[0]) == {"".join(name_search.plain_words(key)) for key in keys} - {""}


def test_a_denied_words_link_finds_the_names_that_it_would_refuse(operator):
    holders = {User.objects.create_user(name) for name in ("BigSpam99", "spam_king", "99SPAM", "S p a m")}
    User.objects.create_user("Antispam")
    done(act(operator, WORDS, "deny_word", word="spam"))
    assert f'href="{USERS}?q=spam"' in operator.get(WORDS).text
    assert set(listed(operator, USERS, q="spam")) == holders


def test_a_name_is_found_whichever_release_wrote_it(player):
    with connection.cursor() as cursor:
        cursor.execute("UPDATE accounts_user SET username = 'RudeDude', username_key = 'rudedude'")
    assert search.accounts_starting_with("dude") == [player.user.pk]
