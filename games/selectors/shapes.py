"""Types that replies share. The labels tell the API schema what each stands for."""

from collections.abc import Mapping
from typing import Annotated, Any, Literal, TypeAlias

GameSlug: TypeAlias = Annotated[str, "game"]
Board: TypeAlias = Annotated[Mapping[str, Any], "board"]  # of the game that the same reply names
Band: TypeAlias = Annotated[str, Literal["easy", "medium", "hard"]]
DealName: TypeAlias = Annotated[str, Literal["random", "winnable", "daily", "number"]]
StatusName: TypeAlias = Annotated[str, Literal["playing", "stuck", "won", "abandoned"]]
VerdictName: TypeAlias = Annotated[str, Literal["winnable", "lost", "unknown"]]
