"""A person's preferences and their data."""

import json

from discord import ButtonStyle

from bot.store import people
from bot.ui import permissions
from bot.ui.reply import Reply
from bot.ui.screen import Button, Download, Screen, action, note
from bot.ui.screens.settings import preferences_screen
from bot.ui.venue import Venue


async def preferences(venue: Venue, reply: Reply, dms: bool | None, auto_play: bool | None) -> None:
    if dms is None and auto_play is None:
        current = await venue.database.read(people.preferences, reply.user_id)
    else:
        current = await venue.hall.prefer(reply.user_id, dms, auto_play)
    await reply.show(preferences_screen(current), in_place=True)


async def export(venue: Venue, reply: Reply) -> None:
    if not reply.may_attach:
        permissions.require_of_bot(reply.interaction, ("attach_files",))
    data = json.dumps(await venue.database.read(people.export, reply.user_id), indent=1).encode()
    await reply.private(
        Screen.of("Everything that I store about you:", Download("my-data.json", data), colour=None)
    )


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
