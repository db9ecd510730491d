"""Custom ids: those that controls make, and those that are still on messages from release 1.0.0."""

from enum import Enum
from itertools import product
from typing import Literal, get_args, get_origin

import pytest

from bot.engine import Move
from bot.engine.cards import MOVES
from bot.ui.controls import CONTROLS, Control, field_types, parse
from bot.ui.incoming.boundary import HANDLERS
from bot.ui.incoming.context import UNKNOWN_BUTTON
from bot.ui.words import ENGLISH

ALWAYS_DISABLED = {"gap"}
# These are on Discord for good, so none may come to mean something else.
POSTED_BY_1_0_0 = [
    *(
        f"{name}:12"
        for name in ("join", "leave", "computer", "start", "cancel", "level", "partner", "remove")
    ),
    *(f"{name}:12" for name in ("pause", "resume", "back", "open", "refresh", "hint", "rules", "quit")),
    *(f"{name}:12" for name in ("resign", "rematch", "review", "replay", "record", "void")),
    *(f"move:12:34:{move}" for move in ("stand", "beg", "give", "run", "TH", "2C", "AS", "JD")),
    *("discard:12:34", "there:12:34-TH", "there:12:0-stand"),
    *("dismiss", "learn", "teach:", "teach:.stand", "teach:.stand.AH"),
    *("stats:1234567890123456789:0", "stats:1234567890123456789:1"),
    *("history:mine", "history:here"),
    "replays",
    *(
        "prefer:dms:0",
        "prefer:dms:1",
        "prefer:auto_play:0",
        "prefer:auto_play:1",
        "export",
        "erase",
        "erase-confirmed",
    ),
    *("set-rules", "set-target", "set-clock:live", "set-clock:slow"),
    *("set-preset:standard", "set-preset:hoyle", "season:2"),
]


def values_of(kind):
    if get_origin(kind) is Literal:
        return get_args(kind)
    if kind == Move:
        return MOVES.values()
    if issubclass(kind, Enum):
        return kind
    return {int: (-1, 0, 2**63 - 1), bool: (False, True), str: ("", ".stand.AH.KH.QH.JH.TH")}[kind]


@pytest.mark.parametrize("name", CONTROLS)
def test_a_control_comes_back_from_an_id_that_fits(name):
    for fields in product(*map(values_of, field_types(name))):
        control = CONTROLS[name](*fields)
        read = parse(control.custom_id)
        assert (read, [*map(type, vars(read).values())]) == (control, [*map(type, fields)])
        assert len(control.custom_id) <= 100


def test_every_control_that_can_be_pressed_has_a_handler():
    assert {name for name, kind in CONTROLS.items() if kind not in HANDLERS} <= ALWAYS_DISABLED


def test_two_controls_cannot_share_a_name():
    with pytest.raises(TypeError, match="two controls are named join"):
        type("Twin", (Control,), {}, name="join")


@pytest.mark.parametrize(
    "custom_id",
    [
        *("", "af", "af:", "xx:join:1", "af:nonsense", "af:join", "af:join:", "af:join:1:2", "af:dismiss:1"),
        *(f"af:join:{number}" for number in ("x", "-2", "+1", "1.0", "1_0", " 1", "1\n", "١", "²", 2**63)),
        *("af:move:1:2:1H", "af:prefer:dms:2", "af:prefer:all:1", "af:set-clock:fast", "af:wind:1:4"),
    ],
)
def test_a_bad_id_is_refused(custom_id):
    with pytest.raises(ValueError):  # noqa: PT011
        parse(custom_id)


def test_every_id_of_the_first_release_has_a_handler():
    for posted in POSTED_BY_1_0_0:
        control = parse(f"af:{posted}")
        assert (type(control) in HANDLERS, control.custom_id) == (True, f"af:{posted}")


async def test_a_button_that_only_an_earlier_release_had_is_refused_as_unknown(club):
    await club.start()
    for old in ("hand:1:0", "board:by:wins:0:1:0", "seasons:points:0", "step:1:1:2", "expel:1:1"):
        assert club.said(await club.click(club.ann, club.table(), f"af:{old}")) == ENGLISH(UNKNOWN_BUTTON)
