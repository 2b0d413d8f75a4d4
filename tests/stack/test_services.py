import pytest
import redis
from django.db import connection
from kombu import Connection

from config.stack import home


@pytest.mark.django_db
def test_tests_use_their_own_postgres_with_no_tcp_port(services):
    assert connection.settings_dict["HOST"] == str(services.postgres_sockets)
    with connection.cursor() as cursor:
        cursor.execute("SELECT current_setting('listen_addresses'), upper('ж')")
        assert cursor.fetchone() == ("", "Ж")


@pytest.mark.django_db
@pytest.mark.parametrize("attempt", [1, 2])
def test_redis_is_emptied_between_database_tests(attempt):
    with redis.Redis.from_url(home.redis_url()) as client:
        assert client.incr("visits") == 1


def test_celery_reaches_the_same_redis(redis_client):
    with Connection(home.broker_url()) as broker:
        broker.SimpleQueue("letters").put("hello")
    assert redis_client.llen("letters") == 1
    assert redis_client.config_get("port") == {"port": "0"}
