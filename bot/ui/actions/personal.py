"""A person's preferences and their data."""

import asyncio
import json
from typing import Any

from bot.sentences import Sentence
from bot.store import people
from bot.store.people import Notices
from bot.ui.incoming.boundary import on
from bot.ui.incoming.context import Context
from bot.ui.incoming.limits import EXPORTS
from bot.ui.layout.screen import Download, Screen
from bot.ui.platform import permissions
from bot.ui.platform.languages import reads
from bot.ui.screens.parts import Dismiss
from bot.ui.screens.personal import (
    AskToErase,
    Erase,
    Export,
    Prefer,
    SetLanguage,
    SetNotices,
    ShowPreferences,
    erase_question,
    preferences_screen,
)


async def preferences(ctx: Context, **wishes: object) -> None:
    if changes := {name: wish for name, wish in wishes.items() if wish is not None}:
        current = await ctx.players.prefer(ctx.user_id, **changes)
        ctx.languages.forget(ctx.user_id)
        if "listed" in changes:
            await ctx.club.relisted(ctx.user_id)
    else:
        current = await ctx.database.read(people.preferences, ctx.user_id)
    await ctx.reply.page(preferences_screen(reads(current), current))


@on(Prefer)
async def prefer(ctx: Context, control: Prefer) -> None:
    await preferences(ctx, **{control.what: control.on})


@on(ShowPreferences, SetNotices)
async def choose_notices(ctx: Context, control: ShowPreferences | SetNotices) -> None:
    await preferences(ctx, notices=ctx.chosen(Notices)[0] if isinstance(control, SetNotices) else None)


@on(SetLanguage)
async def choose_language(ctx: Context, _: SetLanguage) -> None:
    await preferences(ctx, language=ctx.chosen_language())


@on(Export)
async def export(ctx: Context, _: Export) -> None:
    if not ctx.reply.may_attach:
        permissions.require_of_bot(ctx.say, ctx.interaction, ("attach_files",))
    with ctx.limits.spending(ctx.user_id, EXPORTS):
        data = await ctx.database.read(people.export, ctx.user_id)
    await ctx.reply.wait(thinking=True)
    files = await asyncio.to_thread(_in_parts, data, ctx.interaction.filesize_limit)
    for number, file in enumerate(files, 1):
        name, text = (
            (f"my-data-{number}.json", Sentence("Everything that I store about you, part {part} of {parts}:"))
            if len(files) > 1
            else ("my-data.json", Sentence("Everything that I store about you:"))
        )
        await ctx.reply.private(
            Screen.of(ctx.say(text, part=number, parts=len(files)), Download(name, file), colour=None)
        )


def _in_parts(data: dict[str, Any], limit: int) -> list[bytes]:
    """Each part is whole JSON of the same shape, with its share of every list."""
    whole = json.dumps(data, indent=1).encode()
    names = [name for name, found in data.items() if isinstance(found, list)]
    rows = [(name, row) for name in names for row in data[name]]
    if len(whole) <= limit or len(rows) < 2:
        return [whole if len(whole) <= limit else json.dumps(data, separators=(",", ":")).encode()]
    parts = []
    for half in (rows[: len(rows) // 2], rows[len(rows) // 2 :]):
        lists = {name: [row for key, row in half if key == name] for name in names}
        parts += _in_parts({"user_id": data["user_id"], **lists}, limit)
    return parts


@on(AskToErase)
async def ask_to_erase(ctx: Context, _: AskToErase) -> None:
    await ctx.reply.update(erase_question(ctx.say))


@on(Erase)
async def erase(ctx: Context, _: Erase) -> None:
    await ctx.club.erase(ctx.user_id)
    ctx.languages.forget(ctx.user_id)
    await ctx.reply.update(
        ctx.say(
            "You are erased. Messages already posted stay on Discord. If you play again, you start afresh."
        )
    )


@on(Dismiss)
async def dismiss(ctx: Context, _: Dismiss) -> None:
    await ctx.reply.update(ctx.say("Nothing was changed."))
