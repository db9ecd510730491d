"""What moderators do. Discord checks permissions only for a whole command, so each action checks its own."""

import asyncio
from typing import Any, Literal

from discord import app_commands

from bot.club import calendar
from bot.club.zones import suggest_zones, zones_named
from bot.engine.rules import HOUSE_RULES, TARGETS
from bot.records.endings import Ending
from bot.sentences import Sentence
from bot.store import exclusions, results, servers, voiding
from bot.tables import archive
from bot.tables.refusal import Refusal, Why
from bot.ui.actions.commands import MOST_SUGGESTIONS
from bot.ui.actions.opening import PRESETS
from bot.ui.actions.organising import ask_for_result
from bot.ui.actions.which_game import one_table
from bot.ui.incoming.boundary import on
from bot.ui.incoming.context import UNKNOWN_BUTTON, Context
from bot.ui.layout.screen import Screen
from bot.ui.screens import moderating as screens
from bot.ui.screens.moderating import (
    CloseSeason,
    EndGame,
    Exclude,
    SetClock,
    SetPreset,
    SetRules,
    SetServerLanguage,
    SetTarget,
    Void,
)
from bot.ui.words import codes

HOSTS_ZONE = "default"
NOTHING_TO_VOID = Sentence("This server has no result that still counts under that game number.")


async def end(ctx: Context) -> None:
    ctx.moderated("manage_messages")
    if await one_table(ctx, await ctx.registry.in_channel(ctx.place.channel_id), EndGame):
        await end_game(ctx)


@on(EndGame)
async def end_game(ctx: Context, _: object = None) -> None:
    ctx.moderated("manage_messages")
    table = ctx.live.table
    if table.place.channel_id != ctx.place.channel_id:  # The permission is known only for this channel.
        raise Refusal(UNKNOWN_BUTTON)
    await ctx.live.end(Ending.MODERATOR)
    await ctx.reply.private(
        ctx.say(
            Sentence("Game {game} is ended, with no result.")
            if table.place.is_guest
            else Sentence("Game {game} is ended, with no result. The channel is free."),
            game=table.id,
        )
    )
    await ask_for_result(ctx, table.id)


async def settings(ctx: Context, timezone: str | None = None) -> None:
    guild_id = ctx.moderated()
    if timezone is not None:
        name = "" if timezone.strip().lower() == HOSTS_ZONE else await _one_zone(ctx, timezone)
        await ctx.club.write(calendar.set_zone, guild_id, name, ctx.club.zone)
    await ctx.reply.private(await _settings_screen(ctx))


async def _one_zone(ctx: Context, typed: str) -> str:
    found = await asyncio.to_thread(zones_named, typed, codes())
    if not found:
        raise Refusal(
            "I can't tell which time zone that is. Give a large city, a country, "
            "or an offset such as `UTC+2`."
        )
    if len(found) > 1:
        raise Refusal(
            "That can mean different times: {zones}. Give one of those, or a large city near you.",
            zones=ctx.say.one_of(f"`{zone}`" for zone in found),
        )
    return found[0]


async def zones(ctx: Context, typed: str) -> list[app_commands.Choice[str]]:
    """The zones that the moderator may mean. Each label can be typed, as phones may send it."""
    found = {HOSTS_ZONE: HOSTS_ZONE, "UTC": "UTC"}
    if typed.strip():
        found = await asyncio.to_thread(suggest_zones, typed, codes(), MOST_SUGGESTIONS)
    return [app_commands.Choice(name=label, value=zone) for label, zone in found.items()]


async def _settings_screen(ctx: Context) -> Screen:
    chosen = await ctx.database.read(servers.settings, ctx.guild_id)
    return screens.settings_screen(ctx.say, chosen, await ctx.club.local_now(ctx.guild_id))


async def exclude(ctx: Context, user_id: int, excluded: bool) -> None:
    await ctx.club.write(calendar.exclude, ctx.moderated(), user_id, excluded)
    everyone = await ctx.database.read(exclusions.of_server, ctx.guild_id)
    await ctx.reply.page(screens.exclusion_screen(ctx.say, user_id, everyone))


@on(Exclude)
async def undo_exclusion(ctx: Context, control: Exclude) -> None:
    await exclude(ctx, control.user, control.on)


@on(SetRules, SetTarget, SetClock, SetPreset)
async def change(ctx: Context, control: SetRules | SetTarget | SetClock | SetPreset) -> None:
    guild_id, clock = ctx.moderated(), control.clock if isinstance(control, SetClock) else None
    rules: dict[str, Any] = {}
    if isinstance(control, SetTarget):
        rules = {"target": ctx.chosen(Literal[TARGETS])[0]}
    elif not isinstance(control, SetClock):
        wanted = (
            PRESETS[control.preset].house_rules
            if isinstance(control, SetPreset)
            else ctx.chosen(str, least=0)
        )
        rules = {name: name in wanted for name in HOUSE_RULES}
    await ctx.database.write(servers.change, guild_id, rules, clock)
    await ctx.reply.update(await _settings_screen(ctx))


@on(SetServerLanguage)
async def change_language(ctx: Context, _: SetServerLanguage) -> None:
    await ctx.languages.change_server(ctx.moderated(), language=ctx.chosen_language())
    await ctx.app.redraw_server(ctx.guild_id)
    await ctx.reply.update(await _settings_screen(ctx))


async def ask_to_close_season(ctx: Context) -> None:
    season = (await ctx.database.read(servers.settings, ctx.moderated())).season
    await ctx.reply.private(screens.season_question(ctx.say, season))


@on(CloseSeason)
async def close_season(ctx: Context, control: CloseSeason) -> None:
    season = control.season
    if not await ctx.club.write(servers.close_season, ctx.moderated(), season):
        raise Refusal("Season {season} is already closed.", season=season)
    await ctx.reply.update(
        ctx.say(
            "Season {next} has begun. `/fives leaderboard season:{season}` shows the last one.",
            season=season,
            next=season + 1,
        )
    )
    await ctx.reply.announce(
        ctx.say_aloud(
            "Season {season} of All Fives is closed, and season {next} begins from zero. "
            "`/fives leaderboard season:{season}` shows how it finished.",
            season=season,
            next=season + 1,
        )
    )


async def ask_to_void(ctx: Context, game_id: int) -> None:
    guild_id = ctx.moderated()
    try:
        table = (await archive.ended(ctx.database, game_id)).table
    except Refusal as refusal:
        raise (Refusal(NOTHING_TO_VOID) if refusal.why is Why.NOT_FINISHED else refusal) from None
    result = table.result
    stands = result and not result.voided and not result.casual
    counts = result and stands and (table.format.in_tournament or any(p.rivals for p in result.placings))
    if table.place.guild_id != guild_id or not counts:
        raise Refusal(NOTHING_TO_VOID)
    await ctx.reply.private(screens.void_question(ctx.say, table))


@on(Void)
async def void(ctx: Context, control: Void) -> None:
    if not await ctx.club.write(results.strike, ctx.moderated(), control.game):
        raise Refusal(NOTHING_TO_VOID)
    await voiding.catch_up(ctx.database, ctx.guild_id)
    await ctx.delivery.show_void(await ctx.registry.get(control.game))
    await ctx.reply.update(
        ctx.say("Game {game} is void. The boards and ratings no longer count it.", game=control.game)
    )
