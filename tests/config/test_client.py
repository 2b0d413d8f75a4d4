import re

from django.contrib.staticfiles import finders


def test_the_page_may_load_from_its_own_host_only(client):
    response = client.get("/")
    policy = dict(rule.strip().split(" ", 1) for rule in response["Content-Security-Policy"].split(";"))
    assert response.status_code == 200
    assert policy.pop("require-trusted-types-for") == "'script'"
    assert policy["default-src"] == "'none'"
    assert set(policy.values()) == {"'none'", "'self'"}


def test_every_file_that_the_page_names_is_there(client):
    named = re.findall(r'(?:href|src)="([^#"]+)"', client.get("/").text)
    assert "/static/client/js/table/table.js" in named
    assert [url for url in named if not finders.find(url.removeprefix("/static/"))] == []


def test_the_setting_turns_the_client_off_and_leaves_the_api(client, settings):
    settings.SOLITAIRE_CLIENT = False
    assert client.get("/").status_code == 404
    assert client.get("/api/v1/games").status_code == 200
