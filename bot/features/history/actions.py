"""Lists finished games, replays them and gives their records, to those who may see them."""

import asyncio

import discord

from bot.features.history import screens, store
from bot.features.history.screens import ChooseReplay, History, Scope, StepReplay, Verify
from bot.features.links import Record, Replay
from bot.tables import archive
from bot.tables.archive import Archived
from bot.tables.place import Place
from bot.tables.refusal import Refusal, Why
from bot.ui import permissions
from bot.ui.incoming.boundary import on
from bot.ui.incoming.context import Context
from bot.ui.names import Names
from bot.ui.reply import UNDELIVERED
from bot.ui.screen import note
from bot.ui.text import lines


async def past_games(ctx: Context, scope: Scope | None = None, page: int = 0) -> None:
    """List finished games: by default the caller's own, or this channel's if they have none."""
    read, games = ctx.database.read, []
    if scope != "here":
        games = await read(store.of_player, _server(ctx), ctx.user_id, page)
    if scope == "here" or (scope is None and not games and not ctx.in_dm):
        scope, games = "here", await read(store.of_channel, ctx.place.channel_id, page)
    await ctx.reply.page(screens.history_screen(ctx.say, games, scope or "mine", page, ctx.in_dm))


@on(History)
async def turn_history(ctx: Context, control: History) -> None:
    if control.to == "back" or control.to == "on":
        here, page = ctx.marks(2)
        await past_games(ctx, "here" if here else "mine", max(0, page + (1 if control.to == "on" else -1)))
    else:
        await past_games(ctx, control.to)


def _server(ctx: Context) -> int | None:
    """The server whose games a person is shown. In their DM, None stands for all."""
    return None if ctx.in_dm else ctx.guild_id


@on(Replay, ChooseReplay)
async def open_replay(ctx: Context, control: Replay | ChooseReplay) -> None:
    game = await finished_game(ctx, control.game if isinstance(control, Replay) else ctx.chosen(int)[0])
    frames = await asyncio.to_thread(game.frames)
    await ctx.reply.private(screens.replay_screen(ctx.say, game.table, frames, 0))


@on(StepReplay)
async def step_replay(ctx: Context, control: StepReplay) -> None:
    game = await finished_game(ctx, control.game)
    frames = await asyncio.to_thread(game.frames)
    step = screens.steps_from(frames, ctx.marks(1)[0])[control.way]
    await ctx.reply.page(screens.replay_screen(ctx.say, game.table, frames, step))


async def latest_game(ctx: Context) -> int:
    if latest := await ctx.database.read(store.of_player, _server(ctx), ctx.user_id):
        return latest[0].id
    raise Refusal("You have not finished a game here. `/fives new` opens a table.")


@on(Record, Verify)
async def record(ctx: Context, control: Record | Verify) -> None:
    game = await finished_game(ctx, control.game)
    screen = screens.record_screen if isinstance(control, Record) else screens.verdict_screen
    names = Names(ctx.say, game.table.seats).raw
    answer = await asyncio.to_thread(lambda: screen(ctx.say, game.table, game.record(names)))
    try:
        if isinstance(control, Record) and not ctx.reply.may_attach:
            permissions.require_of_bot(ctx.say, ctx.interaction, ("attach_files",))
        await ctx.reply.private(answer)
    except Refusal as no_file:  # The seed is shown nowhere else, so it is sent without the file.
        text = lines(ctx.app.explain(ctx, no_file), screens.seed_and_hash(ctx.say, game.table))
        await ctx.reply.private(note(text))


async def finished_game(ctx: Context, game_id: int) -> Archived:
    """Load a finished game. One that the caller may not see is refused like one that does not exist."""
    game = await archive.ended(ctx.database, game_id)
    place, played = game.table.place, ctx.user_id in game.table.people
    in_its_server = not place.is_dm and place.guild_id == ctx.place.guild_id
    if (played and ctx.in_dm) or (in_its_server and (played or await _can_see(ctx, place))):
        return game
    raise Refusal(Why.NOT_FINISHED)


async def _can_see(ctx: Context, place: Place) -> bool:
    member = ctx.interaction.user
    if ctx.place.channel_id == place.channel_id:
        return True
    if not isinstance(member, discord.Member):
        return False
    guild, held = member.guild, permissions.in_channel(member, place.parent_id or place.channel_id)
    if held is None or not held.view_channel:
        return False
    if place.parent_id is None:
        return True
    try:
        # An archived thread is not in the cache, and a private one is for its members alone.
        thread = guild.get_thread(place.channel_id) or await guild.fetch_channel(place.channel_id)
    except UNDELIVERED:
        return False
    return not isinstance(thread, discord.Thread) or not thread.is_private() or held.manage_threads
