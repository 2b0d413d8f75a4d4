from django.apps import AppConfig


class Config(AppConfig):
    name = "config"

    def ready(self) -> None:
        from config.celery import app

        # The apps queue tasks through Celery's current app, which would otherwise be an unconfigured one.
        app.set_default()
