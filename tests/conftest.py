import pytest

pytest_plugins = ["tests.fixtures"]


@pytest.fixture(scope="session")
def django_db_modify_db_settings(services):
    """pytest-django asks for this just before it creates the test database."""


@pytest.fixture(autouse=True)
def _empty_redis_for_database_tests(request):
    if request.node.get_closest_marker("django_db") or {"db", "transactional_db"} & set(request.fixturenames):
        request.getfixturevalue("redis_client")
