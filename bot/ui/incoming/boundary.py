"""Where every command and click comes in, and where an error becomes a private reply."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Coroutine
from contextlib import suppress
from functools import partial, wraps
from typing import Any, TypeVar

import discord
from discord import app_commands
from discord.app_commands import Command

from bot.store.files import StoreError
from bot.tables.refusal import Refusal, Why
from bot.ui import controls
from bot.ui.controls import AtTable, Control, OnGameMessage
from bot.ui.incoming.context import UNKNOWN_BUTTON, App, Context
from bot.ui.reply import UNDELIVERED, describe

log = logging.getLogger(__name__)
Handler = Callable[[Context, Any], Awaitable[None]]
H = TypeVar("H", bound=Handler)

DEFER_AFTER = 1.5  # of the 3 seconds that Discord allows
HANDLERS: dict[type[Control], Handler] = {}
_OUT_OF_DATE = (
    *(Why.STALE, Why.GAME_OVER, Why.PAUSED, Why.AWAY, Why.RESIGNED),
    *(Why.OPPONENT_HERE, Why.ALREADY_STARTED, Why.SEATS_CHANGED),
)


def on(*kinds: type[Control]) -> Callable[[H], H]:
    """Make a function the handler of these controls."""

    def register(handler: H) -> H:
        HANDLERS.update(dict.fromkeys(kinds, handler))
        return handler

    return register


def command(
    description: str, name: str = "", group: str = "fives"
) -> Callable[[Callable[..., Coroutine[Any, Any, None]]], Command[Any, ..., None]]:
    """Declare a subcommand of `group`. Its method gets a `Context` in place of the interaction."""

    def decorate(method: Callable[..., Coroutine[Any, Any, None]]) -> Command[Any, ..., None]:
        @wraps(method)
        async def enter(cog: Any, interaction: discord.Interaction, **options: Any) -> None:
            await answer(cog.app, interaction, lambda ctx: method(cog, ctx, **options))

        extras = {"group": group}
        return app_commands.command(name=name or method.__name__, description=description, extras=extras)(
            enter
        )

    return decorate


async def suggest(
    app: App,
    interaction: discord.Interaction,
    choices: Callable[[Context], Awaitable[list[app_commands.Choice[str]]]],
) -> list[app_commands.Choice[str]]:
    """Run an option's autocomplete. It offers nothing if the database fails."""
    with suppress(StoreError):
        ctx = Context(app, interaction)
        ctx.reply.say = await ctx.languages.reader_seen(app.players, interaction)
        return await choices(ctx)
    return []


async def click(app: App, interaction: discord.Interaction) -> None:
    """Handle a button, a menu or a form. One on a game's message first waits its turn in `Load`."""
    try:
        control = controls.parse(str(interaction.custom_id))
    except ValueError:
        control = None
    if not isinstance(control, OnGameMessage):
        await answer(app, interaction, partial(_handle, control))
        return
    async with app.load.admit(control.game) as in_time:
        if in_time:
            await answer(app, interaction, partial(_handle, control))
        elif live := app.registry.tables.get(control.game):
            live.excuse(interaction.user.id)
            app.delivery.touched(live, interaction.user.id, None)


async def _handle(control: Control | None, ctx: Context) -> None:
    if control is None:
        raise Refusal(UNKNOWN_BUTTON)
    ctx.control = control
    if isinstance(control, AtTable):
        live = await ctx.registry.get(control.game)
        # Away from its table, a control is on a message of the player's own.
        own = ctx.reply.clicked_audience == ctx.reply.caller and ctx.user_id in live.table.people
        announced = control.works_in_any_channel and ctx.place.guild_id == live.table.place.guild_id
        if not (ctx.in_dm or own or announced or ctx.place.channel_id == live.table.place.channel_id):
            raise Refusal(UNKNOWN_BUTTON)
        ctx.attend(live)
    await press(ctx, control)


async def press(ctx: Context, control: Control) -> None:
    """Do what a control does. One whose feature has been removed is refused."""
    if type(control) not in HANDLERS:
        raise Refusal(UNKNOWN_BUTTON)
    await HANDLERS[type(control)](ctx, control)


async def answer(
    app: App, interaction: discord.Interaction, action: Callable[[Context], Awaitable[None]]
) -> None:
    """Run an action, and see that its interaction is answered in time whatever goes wrong."""
    ctx, deferrals = Context(app, interaction), []

    async def defer() -> None:
        with suppress(*UNDELIVERED):  # The answer proper will try again.
            await ctx.reply.wait()

    loop = asyncio.get_running_loop()
    timer = loop.call_later(DEFER_AFTER, lambda: deferrals.append(loop.create_task(defer())))
    try:
        try:
            ctx.reply.say = await ctx.languages.reader_seen(app.players, interaction)
            if interaction.guild_id is not None:
                with suppress(StoreError):  # If this fails, the next interaction stores the name.
                    await app.players.seen(interaction.guild_id, ctx.user_id, ctx.name)
            await action(ctx)
        except UNDELIVERED:
            raise
        except Exception as error:
            await _refuse(ctx, error)
    except UNDELIVERED as error:
        log.warning("An answer in channel %s was not delivered: %s", interaction.channel_id, describe(error))
    finally:
        timer.cancel()
        for deferral in deferrals:
            await deferral


async def _refuse(ctx: Context, error: Exception) -> None:
    if isinstance(error, Refusal):
        text = ctx.app.explain(ctx, error)
        if error.why in _OUT_OF_DATE and isinstance(ctx.control, OnGameMessage) and ctx.about:
            with suppress(Refusal):
                await ctx.delivery.redraw_clicked(ctx.reply, ctx.live)
    elif isinstance(error, StoreError):
        log.warning("A request was refused because the database failed: %s", error)
        text = ctx.say(
            "I couldn't use my database just now, so nothing changed. Try again in a moment, "
            "and tell the bot's host if it keeps happening."
        )
    else:
        log.error("A command or button failed", exc_info=error)
        text = ctx.say("Something went wrong on my side. `/fives table` shows where the game stands.")
    await ctx.reply.private(text)
