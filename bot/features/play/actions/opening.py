"""Opening a table."""

from dataclasses import dataclass, replace

import discord

from bot.engine import HOYLE, Rules
from bot.engine.rules import MAX_PLAYERS, MAX_TARGET, MIN_TARGET
from bot.features.play.screens.lesson import PRACTICE_TARGET, PlayAFriend, PlayPartners, Practise
from bot.features.play.screens.outcome import LivelyRematch, NextLevel, Rematch, next_level
from bot.sentences import Sentence
from bot.store import servers
from bot.store.people import Name
from bot.tables import lobby, play
from bot.tables.formats import Kind
from bot.tables.live import LiveTable
from bot.tables.place import Place
from bot.tables.refusal import Refusal
from bot.tables.table import Clock, Seat, Table
from bot.ui import permissions
from bot.ui.incoming.boundary import on
from bot.ui.incoming.context import Context, name_of
from bot.ui.names import alone
from bot.ui.screen import note
from bot.ui.text import channel, plain

PRESETS = {"standard": Rules(), "lively": Rules(lively=True), "hoyle": HOYLE}
BUSY = Sentence("I am too busy to open another game just now. Try again in a minute.")


@dataclass(frozen=True, slots=True)
class TableOptions:
    """The options of `/fives new`, plus `partners`, which opens a table of four."""

    computers: int = 0
    level: str = "normal"
    opponent: discord.User | discord.Member | None = None
    target: int | None = None
    rules: str | None = None
    clock: str | None = None
    thread: bool = False
    kind: Kind = Kind.RANKED
    partners: bool = False


async def open_table(ctx: Context, options: TableOptions) -> None:
    if ctx.load.busy:
        raise Refusal(BUSY)
    if ctx.in_dm and (not options.computers or options.opponent or options.thread):
        raise Refusal(
            "In our DM you can play computers: `/fives new computers:1`. A game with friends needs a server."
        )
    guild_id, seats = 0 if ctx.in_dm else ctx.guild_id, _seats(ctx, options)
    if guild_id:
        permissions.require_membership(ctx.interaction)
    if options.target is not None and not MIN_TARGET <= options.target <= MAX_TARGET:
        raise Refusal("Choose a target from {least} to {most}.", least=MIN_TARGET, most=MAX_TARGET)
    if options.opponent:
        await ctx.players.seen(guild_id, options.opponent.id, name_of(options.opponent))
    defaults = await ctx.database.read(servers.settings, guild_id)
    rules = PRESETS.get(options.rules or "", defaults.rules)
    table = Table(
        place=ctx.place,
        kind=options.kind,
        host_id=ctx.user_id,
        rules=replace(rules, target=options.target or rules.target),
        clock=Clock(options.clock or defaults.clock),
        level=options.level,
        seats=lobby.filled(seats) if options.partners else seats,
        partners=options.partners,
        started=bool(options.computers) and options.opponent is None,
    )
    with ctx.limits.inviting(ctx.user_id, [options.opponent.id] if options.opponent else []):
        if options.thread:
            await _open_in_thread(ctx, table)
            return
        if guild_id:
            await permissions.require_table_here(ctx.say, ctx.interaction)
        with ctx.limits.opening(ctx.user_id):
            live = await ctx.registry.open(table)
    await _show(ctx, live)


async def _show(ctx: Context, live: LiveTable) -> None:
    """Answer with a new table and, if its game has begun, with the caller's hand."""
    ctx.attend(live)
    if live.table.place.has_table:
        await ctx.delivery.show_table(ctx.reply, live)
    if live.table.started:
        await ctx.delivery.show_hand(ctx.reply, live)


@on(Practise, PlayAFriend, PlayPartners)
async def quick_start(ctx: Context, control: Practise | PlayAFriend | PlayPartners) -> None:
    """Open a table with one tap. Uses a thread if the channel is taken, read-only or the club's."""
    if isinstance(control, Practise) and await _resume_practice(ctx):
        return
    holder = await ctx.registry.owner(ctx.place.channel_id)
    taken = holder and not play.is_idle(holder.table, ctx.registry.timekeeper.now())
    club = await ctx.database.read(servers.club, ctx.place.guild_id)
    kept_free = (
        club.channel_id == ctx.place.channel_id and ctx.interaction.app_permissions.create_public_threads
    )
    elsewhere = kept_free or taken or not permissions.may_post(ctx.interaction)
    thread = bool(elsewhere) and permissions.holds_threads(ctx.interaction.channel)
    own_rules = await ctx.database.read(servers.has_own_rules, ctx.place.guild_id)
    options = TableOptions(
        rules=None if own_rules else "lively", thread=thread, partners=isinstance(control, PlayPartners)
    )
    if isinstance(control, Practise):
        options = replace(options, computers=1, level="easy", target=PRACTICE_TARGET)
    await open_table(ctx, options)


async def _resume_practice(ctx: Context) -> bool:
    """Show the caller's latest game against computers in this server, if they have one."""
    for live in reversed(await ctx.registry.of_player(ctx.user_id)):
        table = live.table
        if table.started and not table.format.timed and table.place.guild_id == ctx.place.guild_id:
            ctx.attend(live)
            await ctx.delivery.show_hand(ctx.reply, live)
            return True
    return False


@on(Rematch, NextLevel, LivelyRematch)
async def rematch(ctx: Context, control: Rematch | NextLevel | LivelyRematch) -> None:
    old = ctx.live.table
    where, seat = channel(old.place.channel_id), old.seats[old.seat_of(ctx.user_id) or 0]
    here = ctx.place.channel_id == old.place.channel_id
    if old.ending is None:
        raise Refusal("That game is still going. Its last message will offer a rematch.")
    if ctx.load.busy:
        raise Refusal(BUSY)
    if not here:
        await permissions.require_table_at(ctx.say, ctx.interaction, old.place)
    elif not old.place.is_dm:
        await permissions.require_table_here(ctx.say, ctx.interaction)
    again = lobby.rematch(old, ctx.user_id)
    if isinstance(control, NextLevel):
        again = replace(again, level=next_level(old) or old.level)
    elif isinstance(control, LivelyRematch):
        again = replace(again, rules=replace(old.rules, lively=True))
    there = await ctx.registry.rematch_of(old.id, old.place.channel_id)
    guests = [] if there else [user for user in old.people if user != ctx.user_id]
    with ctx.limits.inviting(ctx.user_id, guests), ctx.limits.opening(ctx.user_id, old.place.channel_id):
        live, opened = await ctx.registry.rematch(again, Name(seat.name, seat.username))
    ctx.attend(live)
    if opened and here:
        await _show(ctx, live)
    elif live.table.started and (old.place.is_dm or not ctx.in_dm):
        await ctx.delivery.show_hand(ctx.reply, live)
    else:
        await ctx.reply.private(ctx.say("You are in the rematch, in {channel}.", channel=where))


def _seats(ctx: Context, options: TableOptions) -> tuple[Seat, ...]:
    seats, opponent = [lobby.seat_for(ctx.user_id, ctx.name)], options.opponent
    if opponent is not None:
        if opponent.bot or opponent.id == ctx.user_id:
            raise Refusal("Invite another person. To play against me, use `/fives new computers:1`.")
        if not permissions.can_see(opponent, ctx.place.channel_id):
            raise Refusal(
                "{name} can't see this channel, so could not answer an invitation here. "
                "Use a channel that you both can see.",
                name=alone(ctx.say, name_of(opponent)),
            )
        seats.append(lobby.seat_for(opponent.id, name_of(opponent), invited=True))
    if not 0 <= options.computers <= (room := MAX_PLAYERS - len(seats)):
        raise Refusal("A table seats four, so there is room for {room} computers at most.", room=room)
    return (*seats, *[Seat()] * options.computers)


async def _open_in_thread(ctx: Context, table: Table) -> None:
    here = ctx.interaction.channel
    if isinstance(here, discord.Thread) and permissions.holds_threads(here.parent):
        raise Refusal(
            "A thread cannot hold another. Use that command in {channel}.", channel=channel(here.parent_id)
        )
    if not isinstance(here, discord.TextChannel) or not permissions.holds_threads(here):
        raise Refusal(
            "I can start a thread only in an ordinary text channel. Leave out `thread` to play here."
        )
    permissions.require_may_post(ctx.interaction, or_in_thread=True)
    permissions.require_of_bot(ctx.say, ctx.interaction, permissions.FOR_NEW_THREAD)
    with ctx.limits.opening(ctx.user_id):
        thread = await ctx.app.transport.open_thread(
            here, ctx.say_aloud("All Fives with {name}", name=plain(ctx.name.shown))
        )
        if thread.failure:
            raise Refusal("Discord would not start a thread. Try again, or leave out `thread` to play here.")
        ctx.attend(await ctx.registry.open(replace(table, place=Place.own(thread.id, ctx.guild_id, here.id))))
    aloud = permissions.may_post(ctx.interaction)
    say = ctx.say_aloud if aloud else ctx.say
    name, where = alone(say, ctx.name), channel(thread.id)
    opened = note(say("**{name}** opened a table of All Fives in {channel}.", name=name, channel=where))
    await (ctx.reply.public if aloud else ctx.reply.private)(opened)
    if table.started:
        await ctx.delivery.show_hand(ctx.reply, ctx.live)
