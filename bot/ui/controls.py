"""A typed value for each button and menu, to and from its custom id.

An id holds all that its handler needs, so a button works whenever it was posted, restarts or not.
A button whose id no control reads any more is answered with a note that it is old.
"""

import re
from collections.abc import Iterable
from dataclasses import dataclass, fields
from enum import Enum
from functools import cache
from typing import Any, ClassVar, Literal, dataclass_transform, get_args, get_origin, get_type_hints

from discord import ButtonStyle

from bot.engine import Move
from bot.engine.cards import MOVES
from bot.ui.screen import Button, Option, Select
from bot.ui.words import Words

PREFIX = "af"
CONTROLS: dict[str, type["Control"]] = {}


@dataclass_transform(frozen_default=True)
class Control:
    """Each subclass is a frozen dataclass, whose fields follow its `name` in the custom id."""

    name: ClassVar[str]
    label: ClassVar[str]
    style: ClassVar[ButtonStyle]
    _id_format: ClassVar[str]  # such as "af:move:{game:d}:{number:d}:{move!s}"

    def __init_subclass__(
        cls, name: str = "", label: str = "", style: ButtonStyle = ButtonStyle.secondary
    ) -> None:
        own = fields(dataclass(frozen=True)(cls))  # type: ignore[arg-type]
        blanks = (
            "{" + each.name + (":d}" if each.type in (int, bool, "int", "bool") else "!s}") for each in own
        )
        cls._id_format = ":".join([PREFIX, name, *blanks])
        cls.name, cls.label, cls.style = name, label, style
        if name and CONTROLS.setdefault(name, cls) is not cls:
            raise TypeError(f"two controls are named {name}")

    @property
    def custom_id(self) -> str:
        return self._id_format.format_map(vars(self))

    def button(
        self, say: Words, label: str = "", style: ButtonStyle | None = None, disabled: bool = False
    ) -> Button:
        return Button(label or say(self.label), self.custom_id, style or self.style, disabled)

    def menu(self, prompt: str, options: Iterable[Option], least: int = 1, most: int = 1) -> Select:
        return Select(self.custom_id, prompt, tuple(options), least, most)


class AtTable(Control):
    """A control about one game, which its handler finds in `ctx.live`."""

    works_in_any_channel: ClassVar[bool] = False  # of its game's server
    game: int


class OnGameMessage(AtTable):
    """A control on a table or a hand, which is redrawn if the click shows it to be out of date."""


def parse(custom_id: str) -> Control:
    """The control with this custom id. Raises ValueError if there is none."""
    prefix, name, *texts = custom_id.split(":")
    if prefix != PREFIX or name not in CONTROLS:
        raise ValueError("no such control")
    return CONTROLS[name](*(read(kind, text) for kind, text in zip(field_types(name), texts, strict=True)))


@cache
def field_types(name: str) -> list[Any]:
    return [kind for kind in get_type_hints(CONTROLS[name]).values() if get_origin(kind) is not ClassVar]


def read(kind: Any, text: str) -> Any:
    """Read a control's field, or a menu's value, as this type. Raises ValueError if it is not one."""
    if kind is str:
        return text
    if kind is int and re.fullmatch(r"-1|[0-9]{1,19}", text) and int(text) < 2**63:
        return int(text)
    if isinstance(kind, type) and issubclass(kind, Enum):
        return kind(text)
    known: dict[str, Any] = {"0": False, "1": True} if kind is bool else MOVES if kind == Move else {}
    if get_origin(kind) is Literal:
        known = {str(value): value for value in get_args(kind)}
    if text not in known:
        raise ValueError("no such value")
    return known[text]
