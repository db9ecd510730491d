"""A person's preferences and data, and what moderators do. Each action checks its own permission."""

import asyncio
import io
import json
from itertools import product
from typing import Any, Literal
from zipfile import ZIP_DEFLATED, ZipFile

from discord import app_commands

from bot.discord_internals import update_clicked
from bot.engine.rules import HOUSE_RULES, TARGETS
from bot.features import links
from bot.features.links import Prefer, ShowPreferences
from bot.features.play.actions.commands import MOST_SUGGESTIONS
from bot.features.play.actions.opening import PRESETS
from bot.features.play.actions.which_game import one_table
from bot.features.play.screens.parts import Dismiss
from bot.features.settings import screens
from bot.features.settings.checks import DM_ADVICE, PICTURE_ADVICE, Checks
from bot.features.settings.screens import SetClock, SetLively, SetNotices, SetPreset, SetRules, SetTarget
from bot.features.settings.zones import suggest_zones, zones_named
from bot.records.endings import Ending
from bot.sentences import Sentence
from bot.store import exclusions, people, ratings, results, servers
from bot.store.people import Notices
from bot.tables import archive
from bot.tables.place import Place
from bot.tables.refusal import Refusal, Why
from bot.ui import permissions
from bot.ui.incoming.boundary import on
from bot.ui.incoming.context import UNKNOWN_BUTTON, Context
from bot.ui.incoming.limits import EXPORTS
from bot.ui.languages import reads
from bot.ui.screen import Download, Screen, note, typed_into
from bot.ui.words import codes

HOSTS_ZONE = "default"
NOTHING_TO_VOID = Sentence("This server has no result that still counts under that game number.")


async def preferences(ctx: Context, **options: object) -> None:
    if changes := {name: value for name, value in options.items() if value is not None}:
        current = await ctx.players.prefer(ctx.user_id, **changes)
        ctx.languages.forget(ctx.user_id)
        named_in = await ctx.database.read(people.servers_naming, ctx.user_id) if "listed" in changes else []
        for guild_id, redraw in product(named_in, links.listing_changed):
            await ctx.scheduler.write(redraw, guild_id, ctx.user_id)
    else:
        current = await ctx.database.read(people.preferences, ctx.user_id)
    await ctx.reply.page(screens.preferences_screen(reads(current), current))


@on(Prefer)
async def prefer(ctx: Context, control: Prefer) -> None:
    await preferences(ctx, **{control.what: control.on})


@on(ShowPreferences, SetNotices)
async def choose_notices(ctx: Context, control: ShowPreferences | SetNotices) -> None:
    await preferences(ctx, notices=ctx.chosen(Notices)[0] if isinstance(control, SetNotices) else None)


@on(screens.SetLanguage)
async def choose_language(ctx: Context, _: screens.SetLanguage) -> None:
    await preferences(ctx, language=_chosen_language(ctx))


@on(screens.Export)
async def export(ctx: Context, _: screens.Export) -> None:
    if not ctx.reply.may_attach:
        permissions.require_of_bot(ctx.say, ctx.interaction, ("attach_files",))
    with ctx.limits.spending(ctx.user_id, EXPORTS):
        data = await ctx.database.read(people.export, ctx.user_id)
    await ctx.reply.wait(thinking=True)
    file = await asyncio.to_thread(_export_file, data, ctx.interaction.filesize_limit)
    await ctx.reply.private(Screen.of(ctx.say("Everything that I store about you:"), file, colour=None))


def _export_file(data: dict[str, Any], limit: int) -> Download:
    """An export as JSON, which is zipped if it would pass the size limit."""
    file = Download("my-data.json", json.dumps(data, indent=1).encode())
    if len(file.data) <= limit:
        return file
    with ZipFile(zipped := io.BytesIO(), "w", ZIP_DEFLATED) as folder:
        folder.writestr(file.name, file.data)
    return Download("my-data.zip", zipped.getvalue())


@on(screens.AskToErase)
async def ask_to_erase(ctx: Context, _: screens.AskToErase) -> None:
    await ctx.reply.update(screens.erase_question(ctx.say))


@on(screens.Erase)
async def erase(ctx: Context, _: screens.Erase) -> None:
    named_in = await ctx.database.read(people.servers_naming, ctx.user_id)
    await ctx.players.erase(ctx.user_id)
    for guild_id in named_in:
        ctx.scheduler.changed(guild_id)
    ctx.languages.forget(ctx.user_id)
    await ctx.reply.update(
        ctx.say(
            "You are erased. Messages already posted stay on Discord. If you play again, you start afresh."
        )
    )


@on(Dismiss)
async def dismiss(ctx: Context, _: Dismiss) -> None:
    await ctx.reply.update(ctx.say("Nothing was changed."))


def _chosen_language(ctx: Context) -> str:
    """The code of the language chosen in a menu, or empty for none in particular."""
    code: str = ctx.chosen(Literal[screens.AUTOMATIC, *codes()])[0]
    return "" if code == screens.AUTOMATIC else code


async def end(ctx: Context) -> None:
    ctx.moderated("manage_messages")
    if await one_table(ctx, await ctx.registry.in_channel(ctx.place.channel_id), screens.EndGame):
        await end_game(ctx)


@on(screens.EndGame)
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
    for follow_up in links.game_ended_by_moderator:
        await follow_up(ctx, table.id)


async def settings(ctx: Context, timezone: str | None = None) -> None:
    guild_id = ctx.moderated()
    if timezone is not None:
        name = await _one_zone(ctx, timezone)
        await ctx.scheduler.write(servers.set_zone, guild_id, name, ctx.scheduler.zone)
    await ctx.reply.private(await _settings_screen(ctx))


async def _one_zone(ctx: Context, typed: str) -> str:
    """The stored name of the zone that was typed, which for the host's is empty."""
    if typed.strip().lower() == HOSTS_ZONE:
        return ""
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
    return screens.settings_screen(ctx.say, chosen, await ctx.scheduler.local_now(ctx.guild_id))


@on(screens.Exclude)
async def exclude(ctx: Context, control: screens.Exclude) -> None:
    await ctx.scheduler.write(exclusions.change, ctx.moderated(), control.user, control.on)
    everyone = await ctx.database.read(exclusions.of_server, ctx.guild_id)
    await ctx.reply.page(screens.exclusion_screen(ctx.say, control.user, everyone))


@on(SetRules, SetTarget, SetClock, SetPreset, SetLively)
async def change(ctx: Context, control: SetRules | SetTarget | SetClock | SetPreset | SetLively) -> None:
    guild_id, clock = ctx.moderated(), control.clock if isinstance(control, SetClock) else None
    rules: dict[str, Any] = {}
    if isinstance(control, SetTarget):
        rules = {"target": ctx.chosen(Literal[TARGETS])[0]}
    elif isinstance(control, SetLively):
        rules = {"lively": control.on}
    elif not isinstance(control, SetClock):
        wanted = (
            PRESETS[control.preset].house_rules
            if isinstance(control, SetPreset)
            else ctx.chosen(str, least=0)
        )
        rules = {name: name in wanted for name in HOUSE_RULES}
    await ctx.database.write(servers.change, guild_id, rules, clock)
    await ctx.reply.update(await _settings_screen(ctx))


@on(screens.SetServerLanguage)
async def change_language(ctx: Context, _: screens.SetServerLanguage) -> None:
    await ctx.languages.change_server(ctx.moderated(), language=_chosen_language(ctx))
    await ctx.app.redraw_server(ctx.guild_id)
    await ctx.reply.update(await _settings_screen(ctx))


@on(links.SetUp)
async def open_set_up(ctx: Context, _: links.SetUp) -> None:
    chosen = await ctx.database.read(servers.settings, ctx.moderated())
    club = await ctx.database.read(servers.club, ctx.guild_id)
    await ctx.reply.form(screens.set_up_form(ctx.say, chosen, club.channel_id))


@on(screens.SaveSetUp)
async def set_up(ctx: Context, _: screens.SaveSetUp) -> None:
    """Save the Set up form if it is all valid, then test a DM to the caller and an edit with a picture."""
    guild_id, say, typed = ctx.moderated(), ctx.say, typed_into(dict(ctx.interaction.data or {}))
    await ctx.reply.wait(thinking=True)
    zone = await _one_zone(ctx, typed.get("zone") or HOSTS_ZONE)
    if channel_id := int(typed.get("channel") or 0):
        await permissions.require_table_at(say, ctx.interaction, Place.own(channel_id, guild_id))
    await ctx.scheduler.write(servers.set_zone, guild_id, zone, ctx.scheduler.zone)
    if code := typed.get("language"):
        await ctx.languages.change_server(guild_id, language=code if code in codes() else "")
        await ctx.app.redraw_server(guild_id)
    for open_club in links.club_channel_chosen if channel_id else ():
        await ctx.scheduler.write(open_club, guild_id, channel_id)

    checks, saved = Checks(say), say("Saved")
    token = await ctx.reply.private(saved)
    async with checks.trying(say("A DM to you"), DM_ADVICE):
        await ctx.interaction.user.send(say("DMs work. Your hand will come here when you play."))
    async with checks.trying(say("An edit with a picture"), PICTURE_ADVICE):
        await token.edit(**checks.picture(saved))
    now = await ctx.scheduler.local_now(guild_id)
    await ctx.reply.rewrite(token, screens.set_up_screen(say, now, channel_id, checks.refusals))
    await ctx.reply.private(note(say("One check is left."), screens.TryClick().button(say)))


@on(screens.TryClick)
async def try_click(ctx: Context, _: screens.TryClick) -> None:
    ctx.moderated()
    checks, works = Checks(ctx.say), ctx.say("✓ Clicks work. `/fives new computers:1` starts a game.")
    async with checks.trying(ctx.say("The answer to your click"), PICTURE_ADVICE):
        await update_clicked(ctx.interaction, **checks.picture(works))
    for refusal in checks.refusals:
        await ctx.reply.update(f"⚠ {refusal}")


async def ask_to_close_season(ctx: Context) -> None:
    season = (await ctx.database.read(servers.settings, ctx.moderated())).season
    await ctx.reply.private(screens.season_question(ctx.say, season))


@on(screens.CloseSeason)
async def close_season(ctx: Context, control: screens.CloseSeason) -> None:
    season = control.season
    if not await ctx.scheduler.write(servers.close_season, ctx.moderated(), season):
        raise Refusal("Season {season} is already closed.", season=season)
    seasons = {"season": season, "next": season + 1}
    begun = Sentence("Season {next} has begun. `/fives leaderboard season:{season}` shows the last one.")
    closed = Sentence(
        "Season {season} of All Fives is closed, and season {next} begins from zero. "
        "`/fives leaderboard season:{season}` shows how it finished."
    )
    await ctx.reply.update(ctx.say(begun, **seasons))
    await ctx.reply.announce(ctx.say_aloud(closed, **seasons))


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


@on(screens.Void)
async def void(ctx: Context, control: screens.Void) -> None:
    if not await ctx.scheduler.write(results.strike, ctx.moderated(), control.game):
        raise Refusal(NOTHING_TO_VOID)
    await ratings.catch_up_in_batches(ctx.database, ctx.guild_id)
    await ctx.delivery.show_void(await ctx.registry.get(control.game))
    await ctx.reply.update(
        ctx.say("Game {game} is void. The boards and ratings no longer count it.", game=control.game)
    )
