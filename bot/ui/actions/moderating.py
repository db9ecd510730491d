"""What moderators do. Discord checks permissions only for a whole command, so each action checks its own."""

from dataclasses import asdict
from typing import Any

from discord import ButtonStyle

from bot.records.endings import Ending
from bot.store import servers, voiding
from bot.tables import archive
from bot.tables.clock import Clock
from bot.tables.refusal import Refusal, Why
from bot.ui import permissions
from bot.ui.actions.seating import PRESETS
from bot.ui.refusals import Sorry
from bot.ui.reply import Reply
from bot.ui.screen import Button, action, note
from bot.ui.screens import parts
from bot.ui.screens.settings import settings_screen
from bot.ui.story import seat_names
from bot.ui.text import lines
from bot.ui.venue import Venue

_NOTHING_TO_VOID = "This server has no result that still counts under that game number."


def _server(reply: Reply, needed: str = "manage_guild") -> int:
    guild_id = reply.guild_id
    permissions.require_of_caller(reply.interaction, needed)
    return guild_id


async def end(venue: Venue, reply: Reply) -> None:
    _server(reply, "manage_messages")
    room = venue.hall.in_channel(reply.interaction.channel_id)
    await room.end(Ending.MODERATOR)
    await reply.private(f"Game {room.table.id} is ended, with no result. The channel is free.")


async def settings(venue: Venue, reply: Reply) -> None:
    await reply.private(settings_screen(await venue.database.read(servers.settings, _server(reply))))


async def change(venue: Venue, reply: Reply, rules: dict[str, Any], clock: Clock | None = None) -> None:
    await reply.update(
        settings_screen(await venue.database.write(servers.change, _server(reply), rules, clock))
    )


async def use_preset(venue: Venue, reply: Reply, name: str) -> None:
    await change(venue, reply, {rule: on for rule, on in asdict(PRESETS[name]).items() if rule != "target"})


async def ask_to_close_season(venue: Venue, reply: Reply) -> None:
    season = (await venue.database.read(servers.settings, _server(reply))).season
    await reply.private(
        note(
            f"Close season {season} and start season {season + 1}? The leaderboard starts from zero. "
            "Past seasons, the all-time board and ratings are kept.",
            Button(f"Start season {season + 1}", action("season", season), ButtonStyle.danger),
            Button("Not now", action("dismiss")),
        )
    )


async def close_season(venue: Venue, reply: Reply, season: int) -> None:
    if not await venue.database.write(servers.close_season, _server(reply), season):
        raise Sorry(f"Season {season} is already closed.")
    await reply.update(
        f"Season {season + 1} has begun. `/fives leaderboard season:{season}` shows the last one."
    )
    await reply.announce(
        f"Season {season} of All Fives is closed, and season {season + 1} begins from zero. "
        f"`/fives leaderboard season:{season}` shows how it finished."
    )


async def ask_to_void(venue: Venue, reply: Reply, game_id: int) -> None:
    guild_id = _server(reply)
    try:
        table = (await archive.ended(venue.database, game_id)).table
    except Refusal as refusal:
        raise (Sorry(_NOTHING_TO_VOID) if refusal.why is Why.NOT_FINISHED else refusal) from None
    result = table.result
    counts = result and not result.voided and not result.casual and any(p.rivals for p in result.placings)
    if table.guild_id != guild_id or not counts:
        raise Sorry(_NOTHING_TO_VOID)
    await reply.private(
        note(
            lines(
                f"Strike game {game_id} from the boards and ratings? This cannot be undone.",
                parts.outcome(table, seat_names(table.seats)).removeprefix("## "),
            ),
            Button("Void the result", action("void", game_id), ButtonStyle.danger),
            Button("Keep it", action("dismiss")),
        )
    )


async def void(venue: Venue, reply: Reply, game_id: int) -> None:
    if not await voiding.void(venue.database, _server(reply), game_id):
        raise Sorry(_NOTHING_TO_VOID)
    await venue.courier.show_void(await venue.hall.room(game_id))
    await reply.update(f"Game {game_id} is void. The boards and ratings no longer count it.")
