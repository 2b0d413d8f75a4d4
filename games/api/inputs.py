import datetime as dt
from collections.abc import Collection
from typing import Any

from rest_framework import serializers

from accounts.http.paging import PageQuery
from accounts.http.parsing import Input, StrictInput
from accounts.http.problems import NotFound
from games.analysis import Difficulty
from games.models import DealKind, Status
from games.registry import GAMES, Game
from games.rules.shuffle import MAX_DEAL_NUMBER
from games.selectors import boards
from games.services.play import MAX_BATCH, MAX_MOVES


def game_named(slug: str) -> Game:
    if slug not in GAMES:
        raise NotFound(f"There is no such game. The games are: {', '.join(GAMES)}.")
    return GAMES[slug]


class Choice(serializers.ChoiceField):
    """Its error lists the choices."""

    def __init__(self, names: Collection[str], **options: Any) -> None:
        super().__init__(list(names), **options)
        self.names = names

    def to_internal_value(self, data: Any) -> Any:
        if not isinstance(data, str) or data not in self.names:
            raise serializers.ValidationError(f"Choose one of: {', '.join(self.names)}.")
        return data


class GameChoice(Choice):
    def __init__(self, **options: Any) -> None:
        super().__init__(GAMES, **options)  # not an argument, because DRF deep-copies those


class NewSessionRequest(StrictInput):
    game = GameChoice()
    deal = Choice(
        DealKind.values,
        required=False,
        help_text="Left out, it follows the setting `winnable`. A game whose deals are always proved ignores `random`.",
    )
    number = serializers.IntegerField(required=False, min_value=1, max_value=MAX_DEAL_NUMBER)
    date = serializers.DateField(required=False, help_text="Of a past daily, which is played unranked.")
    face_up = serializers.BooleanField(required=False, help_text="Left out, it follows the setting.")
    difficulty = Choice([band.value for band in Difficulty], required=False, help_text="Implies a winnable deal.")

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        deal, rules = attrs.get("deal"), GAMES[attrs["game"]].rules
        if "number" in attrs and deal not in (None, DealKind.NUMBER):
            raise serializers.ValidationError({"number": f"Give a number or deal={deal}, not both."})
        if deal == DealKind.NUMBER and "number" not in attrs:
            raise serializers.ValidationError({"number": "deal=number needs a number."})
        if "date" in attrs and deal != DealKind.DAILY:
            raise serializers.ValidationError({"date": "Only deal=daily takes a date."})
        if "difficulty" in attrs and ("number" in attrs or deal not in (None, DealKind.WINNABLE)):
            raise serializers.ValidationError({"difficulty": "Only deal=winnable takes a difficulty."})
        if attrs.get("face_up") and "face_up" not in rules.options:
            raise serializers.ValidationError({"face_up": f"{rules.name} has no face-up mode."})
        return attrs


class SessionsQuery(PageQuery):
    game = GameChoice(required=False)
    status = Choice([*Status.values, "open"], required=False, help_text="`open` is playing or stuck.")


class VersionRequest(Input):
    version = serializers.IntegerField(min_value=0, max_value=2**53, help_text="From the last reply about the game.")


class MoveList(serializers.ListField):
    """Checks the length before the items. Their notation is the game's to check."""

    child = serializers.CharField()

    def run_child_validation(self, data: Any) -> list[str]:
        if len(data) > MAX_BATCH:
            raise serializers.ValidationError(f"A batch holds at most {MAX_BATCH} moves.")
        for index, move in enumerate(data):
            if not isinstance(move, str):
                raise serializers.ValidationError(f'Item {index}: a move is text, such as "draw".')
        return data


class MovesRequest(VersionRequest):
    moves = MoveList(allow_empty=False, min_length=1, max_length=MAX_BATCH)


class StepsRequest(StrictInput, VersionRequest):
    steps = serializers.IntegerField(min_value=1, max_value=MAX_MOVES, default=1)


class MonthField(serializers.RegexField):
    def __init__(self, **options: Any) -> None:
        super().__init__(r"^[1-9][0-9]{3}-(0[1-9]|1[0-2])$", error_messages={"invalid": "Write YYYY-MM."}, **options)

    def run_validation(self, data: Any = serializers.empty) -> dt.date:
        return dt.date.fromisoformat(f"{super().run_validation(data)}-01")


class CalendarQuery(Input):
    month = MonthField(required=False, help_text="YYYY-MM. Left out, this month.")


class LeaderboardQuery(PageQuery):
    date = serializers.DateField(required=False, help_text="The day, or any day of the week or month. Left out, today.")
    period = Choice(
        sorted({period for periods in boards.PERIODS.values() for period in periods}),
        required=False,
        help_text="`wins`: all (the default), week or month. `streak`: current (the default) or all.",
    )
    face_up = serializers.BooleanField(default=False, help_text="The modes never share a board.")
    around = Choice(["me"], required=False, help_text="The rows around mine, or the top if I have none.")
