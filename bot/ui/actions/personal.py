"""A person's preferences and their data."""

import asyncio
import json
from typing import Any

from discord import ButtonStyle

from bot.store import people
from bot.ui import permissions
from bot.ui.reply import Reply
from bot.ui.screen import Button, Download, Screen, action, note
from bot.ui.screens.settings import preferences_screen
from bot.ui.venue import Venue


async def preferences(venue: Venue, reply: Reply, **wishes: bool | None) -> None:
    changes = {name: wish for name, wish in wishes.items() if wish is not None}
    if not changes:
        current = await venue.database.read(people.preferences, reply.user_id)
    else:
        current = await venue.hall.prefer(reply.user_id, **changes)
    await reply.show(preferences_screen(current), in_place=True)


async def export(venue: Venue, reply: Reply) -> None:
    if not reply.may_attach:
        permissions.require_of_bot(reply.interaction, ("attach_files",))
    data = await venue.database.read(people.export, reply.user_id)
    await reply.wait(thinking=True)
    files = await asyncio.to_thread(_in_parts, data, reply.interaction.filesize_limit)
    for number, file in enumerate(files, 1):
        name, part = (f"-{number}", f", part {number} of {len(files)}") if len(files) > 1 else ("", "")
        download = Download(f"my-data{name}.json", file)
        await reply.private(Screen.of(f"Everything that I store about you{part}:", download, colour=None))


def _in_parts(data: dict[str, Any], limit: int) -> list[bytes]:
    """Each part is whole JSON of the same shape, with its share of every list."""
    whole = json.dumps(data, indent=1).encode()
    names = [name for name, found in data.items() if isinstance(found, list)]
    rows = [(name, row) for name in names for row in data[name]]
    if len(whole) <= limit or len(rows) < 2:
        return [whole]
    parts = []
    for half in (rows[: len(rows) // 2], rows[len(rows) // 2 :]):
        lists = {name: [row for key, row in half if key == name] for name in names}
        parts += _in_parts({"user_id": data["user_id"], **lists}, limit)
    return parts


async def ask_to_erase(reply: Reply) -> None:
    await reply.update(
        note(
            "Erase your id, names and preferences in every server? You leave any lobby and resign any game "
            "that you are in. Your results pass to an anonymous *Former player*, so that other people's "
            "records stay whole. **This cannot be undone.**",
            Button("Erase me for good", action("erase-confirmed"), ButtonStyle.danger),
            Button("Keep my data", action("dismiss")),
        )
    )


async def erase(venue: Venue, reply: Reply) -> None:
    await venue.hall.erase(reply.user_id)
    await reply.update(
        "You are erased. Messages already posted stay on Discord. If you play again, you start afresh."
    )
