"""Everything in a lobby."""

from collections.abc import Callable, Collection
from contextlib import nullcontext
from dataclasses import replace
from functools import partial
from typing import Literal

from bot.ai import LEVELS
from bot.engine.rules import HOUSE_RULES, TARGETS
from bot.features.play.screens.lobby import (
    COMPUTER,
    AddComputer,
    Cancel,
    ChooseHouseRules,
    InLobby,
    Join,
    Leave,
    Length,
    Level,
    Options,
    Partner,
    Remove,
    Start,
    Term,
    options_screen,
)
from bot.sentences import Sentence
from bot.tables import lobby
from bot.tables.formats import Kind
from bot.tables.refusal import Refusal
from bot.tables.table import Clock, Table
from bot.ui.controls import Control
from bot.ui.incoming.boundary import on
from bot.ui.incoming.context import UNKNOWN_BUTTON, Context

LEFT = Sentence("You have left the lobby.")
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
    table = ctx.live.table
    if ctx.reply.clicked_audience == ctx.reply.caller:  # It was pressed under Options.
        seated = ctx.user_id in table.people and not table.ending
        await ctx.reply.update(options_screen(ctx.say, table, ctx.user_id) if seated else ctx.say(LEFT))
        return
    await ctx.delivery.redraw_clicked(ctx.reply, ctx.live)
    if table.started:
        await ctx.delivery.show_hand(ctx.reply, ctx.live)


@on(Options)
async def options(ctx: Context, _: Options) -> None:
    lobby.require_open(ctx.live.table)
    screen = options_screen(ctx.say, ctx.live.table, ctx.user_id)
    await ctx.delivery.show_aside(ctx.reply, ctx.live, screen, until=None)


async def by_command(ctx: Context, control: type[InLobby], done: Sentence) -> None:
    if ctx.place.is_dm:
        raise Refusal("That command needs a server. Use it in the channel where the lobby is.")
    # The channel's own lobby, or else one that has given way and has a seat for the caller.
    live = await ctx.registry.owner(ctx.place.channel_id)
    if live is None or live.table.started:
        theirs = await ctx.registry.meant_by(ctx.user_id, ctx.place.channel_id)
        live = next((each for each in theirs if not each.table.started), live)
    if live is None:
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


def _set_house_rules(table: Table, user_id: int, names: Collection[str]) -> Table:
    rules = replace(table.rules, **{name: name in names for name in HOUSE_RULES})
    return lobby.set_terms(table, user_id, rules=rules)


def _set_term(table: Table, user_id: int, term: Control | None) -> Table:
    assert isinstance(term, Term)
    match term.what:
        case "partners":
            return lobby.set_partners(table, user_id, term.on)
        case "lively":
            return lobby.set_terms(table, user_id, rules=replace(table.rules, lively=term.on))
        case "slow":
            return lobby.set_terms(table, user_id, clock=Clock.SLOW if term.on else Clock.LIVE)
        case "casual":
            return lobby.set_terms(table, user_id, kind=Kind.CASUAL if term.on else Kind.RANKED)
    first = (table.first_rules or table.rules).house_rules
    return _set_house_rules(table, user_id, HOUSE_RULES if term.on else () if first == HOUSE_RULES else first)


def _chosen_player(ctx: Context) -> int | None:
    return None if ctx.chosen(str)[0] == COMPUTER else int(ctx.chosen(int)[0])
