"""Everything in a lobby."""

from collections.abc import Callable
from contextlib import nullcontext
from dataclasses import replace
from functools import partial
from typing import Literal

from bot.ai import LEVELS
from bot.engine import HOYLE, Rules
from bot.engine.rules import HOUSE_RULES, TARGETS
from bot.features.play.screens.lobby import (
    COMPUTER,
    AddComputer,
    Cancel,
    ChooseHouseRules,
    HouseRules,
    InLobby,
    Join,
    Leave,
    Length,
    Level,
    Partner,
    Remove,
    Start,
    Term,
    house_rules_screen,
)
from bot.sentences import Sentence
from bot.tables import lobby
from bot.tables.formats import Kind
from bot.tables.refusal import Refusal
from bot.tables.table import Clock, Table
from bot.ui.controls import Control
from bot.ui.incoming.boundary import on
from bot.ui.incoming.context import UNKNOWN_BUTTON, Context

Change = Callable[[Table, int], Table]
_CHANGES: dict[type[InLobby], Callable[[Context], Change]] = {
    Join: lambda ctx: partial(lobby.join, name=ctx.name),
    Leave: lambda ctx: lobby.leave,
    AddComputer: lambda ctx: lobby.add_computer,
    Start: lambda ctx: lobby.start,
    Cancel: lambda ctx: lobby.cancel,
    Level: lambda ctx: partial(lobby.set_level, level=ctx.chosen(Literal[LEVELS])[0]),
    Length: lambda ctx: partial(_set_length, target=ctx.chosen(Literal[TARGETS])[0]),
    ChooseHouseRules: lambda ctx: partial(_set_house_rules, names=ctx.chosen(Literal[HOUSE_RULES], least=0)),
    Term: lambda ctx: partial(_set_term, term=ctx.control),
    Partner: lambda ctx: partial(lobby.choose_partner, partner=_chosen_player(ctx)),
    Remove: lambda ctx: partial(lobby.remove, unwanted=_chosen_player(ctx)),
}


@on(*_CHANGES)
async def arrange(ctx: Context, control: InLobby) -> None:
    if ctx.place.channel_id != ctx.live.table.place.channel_id:
        raise Refusal(UNKNOWN_BUTTON)
    await _change(ctx, type(control))
    if ctx.reply.clicked_audience == ctx.reply.caller and not ctx.live.table.started:
        await ctx.reply.update(house_rules_screen(ctx.say, ctx.live.table))
        return
    await ctx.delivery.redraw_clicked(ctx.reply, ctx.live)
    if ctx.live.table.started:
        await ctx.delivery.show_hand(ctx.reply, ctx.live)


@on(HouseRules)
async def house_rules(ctx: Context, _: HouseRules) -> None:
    await ctx.reply.private(house_rules_screen(ctx.say, ctx.live.table))


async def by_command(ctx: Context, control: type[InLobby], done: Sentence) -> None:
    if ctx.place.is_dm:
        raise Refusal("That command needs a server. Use it in the channel where the lobby is.")
    if (live := await ctx.registry.owner(ctx.place.channel_id)) is None:
        raise ctx.registry.why_no_game(ctx.place.channel_id)
    ctx.attend(live)
    await _change(ctx, control)
    if ctx.live.table.started:
        await ctx.delivery.show_hand(ctx.reply, ctx.live)
    else:
        await ctx.reply.private(ctx.say(done))


async def _change(ctx: Context, control: type[InLobby]) -> None:
    with ctx.limits.sitting_down(ctx.user_id, ctx.place.channel_id) if control is Join else nullcontext():
        await ctx.live.arrange(ctx.user_id, _CHANGES[control](ctx))


def _set_length(table: Table, user_id: int, target: int) -> Table:
    return lobby.set_terms(table, user_id, rules=replace(table.rules, target=target))


def _set_house_rules(table: Table, user_id: int, names: list[str]) -> Table:
    rules = Rules(target=table.rules.target, **dict.fromkeys(names, True))
    return lobby.set_terms(table, user_id, rules=rules)


def _set_term(table: Table, user_id: int, term: Control | None) -> Table:
    assert isinstance(term, Term)
    if term.what == "slow":
        return lobby.set_terms(table, user_id, clock=Clock.SLOW if term.on else Clock.LIVE)
    if term.what == "casual":
        switched = term.on != (table.kind is Kind.CASUAL) and table.format.switches_to
        return lobby.set_terms(table, user_id, kind=switched or table.kind)
    first = table.first_rules or table.rules
    without_hoyle = Rules() if first.house_rules == HOYLE.house_rules else first
    rules = replace(HOYLE if term.on else without_hoyle, target=table.rules.target)
    return lobby.set_terms(table, user_id, rules=rules)


def _chosen_player(ctx: Context) -> int | None:
    return None if ctx.chosen(str)[0] == COMPUTER else int(ctx.chosen(int)[0])
