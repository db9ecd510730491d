"""The rules, the lesson, the boards and finished games. Nothing here changes anything."""

import asyncio
from collections.abc import Sequence

import discord

from bot.engine import Rules
from bot.store import boards, history, people, servers, stats
from bot.store.people import Name
from bot.tables import archive, lesson
from bot.tables.archive import Archived
from bot.tables.refusal import Refusal, Why
from bot.tables.table import Table
from bot.ui import permissions
from bot.ui.actions.playing import tables_meant
from bot.ui.refusals import Sorry
from bot.ui.reply import UNDELIVERED, Reply
from bot.ui.screens import past
from bot.ui.screens.advice import review_screen
from bot.ui.screens.boards import board_screen, stats_screen
from bot.ui.screens.lesson import lesson_screen
from bot.ui.screens.rules import rules_screen
from bot.ui.story import raw_names, seat_names
from bot.ui.text import told_apart
from bot.ui.venue import Venue


async def rules(venue: Venue, reply: Reply) -> None:
    rooms = tables_meant(venue, reply.user_id, reply.interaction.channel_id, reply.in_dm)
    if len(rooms) == 1:
        await reply.private(rules_screen(rooms[0].table.rules, "at this table"))
    elif reply.in_dm:
        await reply.private(rules_screen(Rules(), ""))
    else:
        defaults = await venue.database.read(servers.settings, reply.guild_id)
        await reply.private(rules_screen(defaults.rules, "in this server"))


async def teach(reply: Reply, moves: Sequence[str]) -> None:
    followed = lesson.on_script(moves)
    await reply.show(lesson_screen(moves if followed else moves[:-1], missed=not followed), in_place=True)


async def leaderboard(
    venue: Venue,
    reply: Reply,
    by: str,
    practice: bool | None = None,
    season: int | None = None,
    page: int = 0,
    share: bool = False,
    rather: bool = False,
) -> None:
    board = await venue.database.read(
        boards.board, reply.guild_id, reply.user_id, by, practice, season, page, rather
    )
    if board.season > board.current_season:
        raise Sorry(f"This server is in season {board.current_season}. Choose that or an earlier one.")
    if share:
        await reply.public(board_screen(board, private=False), too_late="That was too slow. Press it again.")
    else:
        await reply.show(board_screen(board), in_place=True)


async def player_stats(
    venue: Venue, reply: Reply, user_id: int, name: Name | None = None, practice: bool | None = None
) -> None:
    if name:
        await venue.hall.seen(reply.guild_id, user_id, name)
    if user_id != reply.user_id and not (await venue.database.read(people.preferences, user_id)).listed:
        raise Sorry("That player keeps their figures off the public boards.")
    found = await venue.database.read(stats.stats, reply.guild_id, user_id, reply.user_id, practice)
    name = name or await venue.database.read(people.name_of, reply.guild_id, user_id)
    played = bool(found.games) or practice is not None
    await reply.show(
        stats_screen(found, user_id, told_apart([name])[0], user_id == reply.user_id, played), in_place=True
    )


async def past_games(venue: Venue, reply: Reply, scope: str | None = None, page: int = 0) -> None:
    """By default the caller's own, or this channel's if they have none."""
    read, games = venue.database.read, []
    if scope != past.HERE:
        games = await read(history.of_player, reply.guild_id, reply.user_id, page)
    if scope == past.HERE or (scope is None and not games):
        scope, games = past.HERE, await read(history.of_channel, reply.interaction.channel_id or 0, page)
    await reply.show(past.history_screen(games, scope or past.MINE, page), in_place=True)


async def replay(
    venue: Venue, reply: Reply, game_id: int, step: int | None = None, way: int | None = None
) -> None:
    """`way` is one of the four buttons, pressed at `step`."""
    game = await _finished_game(venue, reply, game_id)
    frames = await asyncio.to_thread(game.frames)
    screen = past.replay_screen(
        game.table, frames, step or 0 if way is None else past.steps_from(frames, step or 0)[way]
    )
    await reply.show(screen, in_place=step is not None)


async def record(venue: Venue, reply: Reply, game_id: int | None) -> None:
    if game_id is None:
        latest = await venue.database.read(history.of_player, reply.guild_id, reply.user_id)
        if not latest:
            raise Sorry("You have not finished a game in this server. `/fives history` lists this channel's.")
        game_id = latest[0].id
    game = await _finished_game(venue, reply, game_id)
    if not reply.may_attach:
        permissions.require_of_bot(reply.interaction, ("attach_files",))
    data = await asyncio.to_thread(game.record, raw_names(game.table.seats))
    await reply.private(past.record_screen(game.table, data))


async def verify(venue: Venue, reply: Reply, game_id: int) -> None:
    game = await _finished_game(venue, reply, game_id)
    await reply.private(await asyncio.to_thread(lambda: past.verdict_screen(game.table, game.record())))


async def review(venue: Venue, reply: Reply, game_id: int) -> None:
    game = await _finished_game(venue, reply, game_id)
    seat = game.table.seat_of(reply.user_id)
    if seat is None:
        raise Sorry("A review is of your own decisions, and you did not play in that game. Try Replay.")
    await reply.wait(thinking=True)
    found = await venue.hall.thinker.review(await asyncio.to_thread(game.decisions, seat))
    await reply.private(review_screen(game_id, found, seat_names(game.table.seats, seat)))


async def _finished_game(venue: Venue, reply: Reply, game_id: int) -> Archived:
    """A game that the caller may not see is refused like one that does not exist."""
    game = await archive.ended(venue.database, game_id)
    played = game.table.seat_of(reply.user_id) is not None
    if reply.in_dm:
        allowed = played
    else:
        allowed = game.table.guild_id == reply.guild_id and (played or await _can_see(reply, game.table))
    if not allowed:
        raise Refusal(Why.NOT_FINISHED)
    return game


async def _can_see(reply: Reply, table: Table) -> bool:
    interaction = reply.interaction
    member = interaction.user
    if interaction.channel_id == table.channel_id:
        return True
    if not isinstance(member, discord.Member):
        return False
    held = permissions.in_channel(member, table.parent_id or table.channel_id)
    if held is None or not held.view_channel or table.parent_id is None:
        return held is not None and held.view_channel
    try:
        # An archived thread is not in the cache, and a private one is for its members alone.
        thread = member.guild.get_thread(table.channel_id) or await member.guild.fetch_channel(
            table.channel_id
        )
    except UNDELIVERED:
        return False
    return isinstance(thread, discord.Thread) and (not thread.is_private() or held.manage_threads)
