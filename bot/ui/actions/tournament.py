"""Making a tournament, entering it and moderating it."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

import discord

from bot.club import entries
from bot.club.entries import Barred
from bot.club.times import read_time
from bot.engine.rules import MAX_TARGET, MIN_TARGET
from bot.store import people, servers, tournaments
from bot.store.tournaments import Plan, Tournament
from bot.tables.formats import RATED_TARGET
from bot.tables.refusal import Refusal
from bot.ui.incoming.boundary import on
from bot.ui.incoming.context import Context
from bot.ui.layout.screen import note
from bot.ui.layout.text import channel, moment, plain
from bot.ui.platform import permissions
from bot.ui.screens import organising
from bot.ui.screens.organising import CallOff, ChooseEntrant, ChooseGame, Expel, NameResult
from bot.ui.screens.parts import ShowTournament
from bot.ui.screens.standings import Field, OfTournament, Standings, standings_screen
from bot.ui.screens.tournament import (
    AskToCallOff,
    Enter,
    Manage,
    MyGame,
    StartNow,
    Withdraw,
    own_screen,
    own_step,
)
from bot.ui.words import tournament as words

USUAL_START = "in 15 minutes"


async def create(
    ctx: Context,
    name: str | None,
    starts: str | None,
    rounds: int | None,
    target: int | None,
    computers: int,
    weekly: bool,
) -> None:
    guild_id, now = ctx.moderated(), ctx.club.now()
    await permissions.require_table_here(ctx.say, ctx.interaction)
    for option, given, least, most in (
        ("rounds", rounds, 1, entries.MOST_ROUNDS),
        ("target", target, MIN_TARGET, MAX_TARGET),
        ("computers", computers, 0, entries.MOST_COMPUTERS),
    ):
        if given is not None and not least <= given <= most:
            raise Refusal(words.BAD_NUMBER, option=option, least=least, most=most)
    try:
        at = read_time(starts or USUAL_START, now)
    except Refusal as refusal:
        raise Refusal(refusal.why, zone=f"`{now.tzinfo}`", now=f"{now:%H:%M}") from None
    rules = replace(
        (await ctx.database.read(servers.settings, guild_id)).rules, target=target or RATED_TARGET
    )
    plan = Plan(
        guild_id,
        ctx.place.channel_id,
        plain(name or ctx.say_aloud(words.DEFAULT_NAME)).strip("\u2068\u2069"),
        rules,
        at.timestamp(),
        rounds,
        computers,
        at.replace(tzinfo=None).isoformat() if weekly else None,
    )
    await ctx.reply.wait()  # The answer takes its place first, so that the post is the newest message.
    await ctx.club.write(entries.create, guild_id, plan)
    await ctx.reply.private(
        ctx.say(words.CREATED, time=moment(plan.starts_at, "F"), when=moment(plan.starts_at))
    )


@on(ShowTournament)
async def show(ctx: Context, _: object = None) -> None:
    """Show a tournament. One that the caller is playing in comes before any other."""
    found = [
        each for each in await ctx.database.read(entries.candidates, ctx.guild_id) if _may_see(ctx, each)
    ]
    if not found:
        raise Refusal(words.NONE_YET)
    own = (each for each in found if each.round and not each.closed and each.entrant_of(ctx.user_id))
    field = Field(ctx.say, next(own, found[0]))
    await ctx.reply.private(own_screen(field, ctx.user_id, ctx.interaction.permissions.manage_guild))


@on(Enter)
async def enter(ctx: Context, control: Enter) -> None:
    await _field(ctx, control)
    await _change(ctx, entries.join, control, ctx.user_id, ctx.name)
    await ctx.reply.page(own_step(field := await _field(ctx, control), ctx.user_id))
    if (await ctx.database.read(people.preferences, ctx.user_id)).dms:
        text = ctx.say(
            words.HANDS_COME_HERE, tournament=field.title, channel=channel(field.tournament.plan.channel_id)
        )
        if (await ctx.delivery.transport.try_dm(ctx.user_id, text, str(ctx.interaction.id))).failure:
            await ctx.reply.private(ctx.say(words.NO_DMS))


@on(Withdraw)
async def withdraw(ctx: Context, control: Withdraw) -> None:
    await _change(ctx, entries.leave, control, ctx.user_id)
    await ctx.reply.page(own_step(await _field(ctx, control), ctx.user_id))


@on(MyGame)
async def my_game(ctx: Context, control: MyGame) -> None:
    field = await _field(ctx, control)
    games = {pairing.game_id for pairing in field.tournament.current}
    live = next((live for live in await ctx.registry.of_player(ctx.user_id) if live.table.id in games), None)
    if live:
        ctx.attend(live)
        await ctx.delivery.show_hand(ctx.reply, live)
    else:
        await ctx.reply.page(own_step(field, ctx.user_id))


@on(Standings)
async def standings(ctx: Context, control: Standings) -> None:
    await ctx.reply.page(standings_screen(await _field(ctx, control), _page(ctx)))


@on(StartNow)
async def start_now(ctx: Context, control: StartNow) -> None:
    ctx.moderated()
    await _change(ctx, entries.start, control, ctx.club.now().timestamp())
    await ctx.reply.page(note(ctx.say(words.STARTING), MyGame(control.tournament).button(ctx.say)))


@on(AskToCallOff, CallOff)
async def call_off(ctx: Context, control: AskToCallOff | CallOff) -> None:
    ctx.moderated()
    field = await _field(ctx, control)
    if isinstance(control, AskToCallOff) and field.tournament.round and not field.tournament.closed:
        await ctx.reply.page(organising.cancel_question(field))
    else:
        await _change(ctx, entries.cancel, control)
        await ctx.reply.page(note(ctx.say(words.CANCELLED)))


@on(Manage)
async def manage(ctx: Context, control: Manage) -> None:
    ctx.moderated()
    await ctx.reply.page(organising.manage_screen(await _field(ctx, control), _page(ctx)))


@on(ChooseGame, ChooseEntrant)
async def ask(ctx: Context, control: ChooseGame | ChooseEntrant) -> None:
    ctx.moderated()
    field, (chosen, *_) = await _field(ctx, control), ctx.chosen(int)
    games = {pairing.id: pairing for pairing in field.tournament.pairings if pairing.second}
    if isinstance(control, ChooseGame) and chosen in games:
        await ctx.reply.page(organising.result_question(field, games[chosen]))
    elif isinstance(control, ChooseEntrant) and chosen in field.tournament.entrants:
        await ctx.reply.page(organising.removal_question(field, chosen))
    else:
        raise Refusal(Barred.UNKNOWN)


async def ask_for_result(ctx: Context, game_id: int) -> None:
    """Ask a moderator who has the point of the game that they have ended, if it was a tournament's."""
    number = await ctx.database.read(tournaments.of_game, game_id)
    if number and ctx.interaction.permissions.manage_guild:
        field = await _field(ctx, Manage(number))
        (pairing,) = (each for each in field.tournament.pairings if each.game_id == game_id)
        await ctx.reply.private(organising.result_question(field, pairing))


@on(NameResult)
async def name_result(ctx: Context, control: NameResult) -> None:
    ctx.moderated()
    await _change(ctx, entries.rule, control, control.pairing, control.outcome, ctx.club.now().timestamp())
    await ctx.reply.page(note(ctx.say(words.RULED)))


@on(Expel)
async def expel(ctx: Context, control: Expel) -> None:
    ctx.moderated()
    await _change(ctx, entries.remove, control, control.entrant, ctx.club.now().timestamp())
    await ctx.reply.page(note(ctx.say(words.REMOVED)))


async def _field(ctx: Context, control: OfTournament) -> Field:
    tournament = await ctx.database.read(entries.get, ctx.guild_id, control.tournament)
    if not _may_see(ctx, tournament):
        raise Refusal(Barred.UNKNOWN)
    return Field(ctx.say, tournament)


def _may_see(ctx: Context, tournament: Tournament) -> bool:
    """Whether the caller may see a tournament. One in a private channel is for that channel's members."""
    member, home = ctx.interaction.user, tournament.plan.channel_id
    if (
        home == ctx.place.channel_id
        or ctx.interaction.permissions.manage_guild
        or tournament.entrant_of(member.id)
    ):
        return True
    held = permissions.in_channel(member, home) if isinstance(member, discord.Member) else None
    return held is None or held.view_channel


async def _change(ctx: Context, change: Callable[..., None], control: OfTournament, *details: Any) -> None:
    await ctx.club.write(change, ctx.guild_id, control.tournament, *details)


def _page(ctx: Context) -> int:
    return max([0, *ctx.chosen(int, least=0)])
