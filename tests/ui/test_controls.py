"""Custom ids: those that controls make, and those that are still on messages from release 1.0.0."""

from enum import Enum
from itertools import product
from typing import Literal, get_args, get_origin

import pytest

import bot.ui.actions  # noqa: F401 (declares every control and handler)
from bot.engine import Move
from bot.engine.cards import MOVES
from bot.ui.incoming.boundary import HANDLERS
from bot.ui.layout.controls import CONTROLS, Control, field_types, parse
from tests.cogs.scenes import offers, whole_hand, without_pictures
from tests.support.club import EPHEMERAL, moves, text

ALWAYS_DISABLED = {"gap"}
ORDERS = ("points", "wins", "rating")
# Never edit this: these are on Discord for good.
POSTED_BY_1_0_0 = [
    *(
        f"{name}:12"
        for name in ("join", "leave", "computer", "start", "cancel", "level", "partner", "remove")
    ),
    *(f"{name}:12" for name in ("pause", "resume", "back", "open", "refresh", "hint", "rules", "quit")),
    *(f"{name}:12" for name in ("resign", "rematch", "review", "replay", "record", "void")),
    *(f"move:12:34:{move}" for move in ("stand", "beg", "give", "run", "TH", "2C", "AS", "JD")),
    *("discard:12:34", "hand:12:0", "hand:12:34", "there:12:34-TH", "there:12:0-stand"),
    *("dismiss", "learn", "teach:", "teach:.stand", "teach:.stand.AH"),
    *(
        f"board:{purpose}:{by}:{practice}:{season}:{page}"
        for purpose, by, practice in product(("by", "back", "on", "other", "share"), ORDERS, "01")
        for season, page in ((0, 0), (2, 3))
    ),
    "board:back:points:0:1:-1",
    *(f"seasons:{by}:{practice}" for by, practice in product(ORDERS, "01")),
    *("stats:1234567890123456789:0", "stats:1234567890123456789:1"),
    *(f"history:{scope}:{page}" for scope, page in product(("mine", "here"), (-1, 0, 2))),
    *("replays", *(f"step:12:34:{position}" for position in range(4))),
    *("prefer:dms:0", "prefer:dms:1", "prefer:auto:0", "prefer:auto:1", "export", "erase", "erase-confirmed"),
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


async def test_the_retired_hand_button_shows_the_hand_as_it_is_now(club):
    live = await (await without_pictures(club)).start()
    await club.move("stand")
    player = club.to_move()
    hand = club.answer(await club.click(player, club.table(), f"af:hand:{live.table.id}:0"))
    assert hand.flags & EPHEMERAL
    assert set(moves(hand)) == set(live.view(player.id).legal)


async def test_the_retired_board_controls_turn_and_share_the_board(club):
    await (await without_pictures(club)).start(target=61)
    await whole_hand(club)
    await club.leave(club.ann)
    page = club.answer(await club.slash(club.ann, "leaderboard"))

    async def shown(custom_id, values=None):
        return club.answer(await club.click(club.ann, page, custom_id, values))

    async def asked(**options):
        return text(club.answer(await club.slash(club.ann, "leaderboard", **options)))

    assert text(await shown("af:board:by:wins:0:1:0")) == await asked(by="wins") != await asked(by="points")
    assert "Practice" in text(await shown("af:board:other:points:1:1:0"))
    assert "all time" in text(await shown("af:seasons:points:0", ["0"])).lower()
    shared = await shown("af:board:share:wins:0:1:0")
    assert not shared.flags & EPHEMERAL
    assert "Bob" in text(shared)


async def test_the_retired_replay_buttons_go_to_their_step(club):
    live = await (await without_pictures(club)).start()
    await club.move("stand")
    await club.leave(club.ann)
    page = club.answer(await club.click(club.ann, club.table(), f"af:replay:{live.table.id}"))
    first = text(page)
    second = club.answer(await club.click(club.ann, page, f"af:step:{live.table.id}:1:2"))
    assert text(second) != first
    assert offers(second, "wind")
    assert text(club.answer(await club.click(club.ann, page, f"af:step:{live.table.id}:0:1"))) == first
