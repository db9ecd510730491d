"""What the controls and commands of a lobby do."""

from collections.abc import Callable, Collection
from contextlib import nullcontext
from functools import partial
from typing import Literal

from bot.ai import LEVELS
from bot.engine.rules import HOUSE_RULES, TARGETS
from bot.features.play.screens import lobby as screens
from bot.features.play.screens.lobby import InLobby, Options, Term, options_screen
from bot.sentences import Sentence
from bot.tables import lobby
from bot.tables.formats import Kind
from bot.tables.refusal import Refusal
from bot.tables.table import Clock, Table
from bot.ui.incoming.boundary import on
from bot.ui.incoming.context import UNKNOWN_BUTTON, Context

LEFT = Sentence("You have left the lobby.")
Change = Callable[[Table, int], Table]
_CHANGES: dict[type[InLobby], Callable[[Context], Change]] = {
    screens.Join: lambda ctx: partial(lobby.join, name=ctx.name),
    screens.Leave: lambda ctx: lobby.leave,
    screens.AddComputer: lambda ctx: lobby.add_computer,
    screens.Start: lambda ctx: lobby.start,
    screens.Cancel: lambda ctx: lobby.cancel,
    screens.Level: lambda ctx: partial(lobby.set_level, level=ctx.chosen(Literal[LEVELS])[0]),
    screens.Length: lambda ctx: partial(lobby.set_rules, target=ctx.chosen(Literal[TARGETS])[0]),
    screens.ChooseHouseRules: lambda ctx: _house_rules(ctx.chosen(Literal[HOUSE_RULES], least=0)),
    screens.Term: lambda ctx: _term(ctx),
    screens.Partner: lambda ctx: partial(lobby.choose_partner, partner=_chosen_player(ctx)),
    screens.Remove: lambda ctx: partial(lobby.remove, unwanted=_chosen_player(ctx)),
}


@on(*_CHANGES)
async def arrange(ctx: Context, control: InLobby) -> None:
    if ctx.place.channel_id != ctx.live.table.place.channel_id:
        raise Refusal(UNKNOWN_BUTTON)
    await _change(ctx, type(control))
    table = ctx.live.table
    if ctx.reply.clicked_audience == ctx.reply.caller:  # The control is on the private Options screen.
        seated = ctx.user_id in table.people and not table.ending
        done = ctx.say(Sentence("The lobby was cancelled.") if isinstance(control, screens.Cancel) else LEFT)
        await ctx.reply.update(options_screen(ctx.say, table, ctx.user_id) if seated else done)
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
    # A lobby comes before a game, one with a seat for the caller before others, and then the newest.
    tables = await ctx.registry.in_channel(ctx.place.channel_id)
    tables = [each for each in tables if not (each.table.started and each.table.place.is_guest)]
    live = max(
        tables, key=lambda t: (not t.table.started, ctx.user_id in t.table.people, t.table.id), default=None
    )
    if live is None:
        raise ctx.registry.why_no_game(ctx.place.channel_id)
    ctx.attend(live)
    await _change(ctx, control)
    if ctx.live.table.started:
        await ctx.delivery.show_hand(ctx.reply, ctx.live)
    else:
        await ctx.reply.private(ctx.say(done))


async def _change(ctx: Context, control: type[InLobby]) -> None:
    joining = control is screens.Join
    with ctx.limits.sitting_down(ctx.user_id, ctx.place.channel_id) if joining else nullcontext():
        await ctx.live.arrange(ctx.user_id, _CHANGES[control](ctx))


def _house_rules(names: Collection[str]) -> Change:
    return lambda table, user_id: lobby.set_rules(table, user_id, **{n: n in names for n in HOUSE_RULES})


def _term(ctx: Context) -> Change:
    term, table = ctx.control, ctx.live.table
    assert isinstance(term, Term)
    first = (table.first_rules or table.rules).house_rules  # restored when Hoyle is turned off
    changes: dict[str, Change] = {
        "partners": partial(lobby.set_partners, on=term.on),
        "lively": partial(lobby.set_rules, lively=term.on),
        "slow": partial(lobby.set_terms, clock=Clock.SLOW if term.on else Clock.LIVE),
        "casual": partial(lobby.set_terms, kind=Kind.CASUAL if term.on else Kind.RANKED),
        "hoyle": _house_rules(HOUSE_RULES if term.on else () if first == HOUSE_RULES else first),
    }
    return changes[term.what]


def _chosen_player(ctx: Context) -> int | None:
    return None if ctx.chosen(str)[0] == screens.COMPUTER else int(ctx.chosen(int)[0])
