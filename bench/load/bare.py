"""The yardstick for CPU: a discord.py bot that answers each click with the next requests on a tape.

It has no rules or database, and draws nothing. It builds each message from `discord.ui` items, as any bot
would, and hears the same events as the real one.
"""

import asyncio
import contextlib
import io
import json
import os
from collections import deque
from pathlib import Path
from typing import Any

import discord
import yarl
from discord import ui
from discord.gateway import DiscordWebSocket
from discord.http import Route


def item(part: dict[str, Any]) -> Any:
    children = map(item, part.get("components", ()))
    match discord.ComponentType(part["type"]):
        case discord.ComponentType.container:
            return ui.Container(*children, accent_colour=part.get("accent_color"))
        case discord.ComponentType.action_row:
            return ui.ActionRow(*children)
        case discord.ComponentType.button:
            return ui.Button(**{key: part[key] for key in part.keys() & {"label", "custom_id", "disabled"}})
        case discord.ComponentType.select:
            options = [*map(discord.SelectOption.from_dict, part["options"])]
            return ui.Select(custom_id=part["custom_id"], placeholder=part["placeholder"], options=options)
        case discord.ComponentType.media_gallery:
            (one,) = part["items"]
            return ui.MediaGallery(
                discord.MediaGalleryItem(one["media"]["url"], description=one["description"])
            )
    return ui.TextDisplay(part["content"])


def message(request: dict[str, Any], files_as: str) -> dict[str, Any]:
    if request["content"]:
        return {"content": request["content"]}
    view = ui.LayoutView()
    for part in request["components"]:
        view.add_item(item(part))
    view.stop()
    files = [discord.File(io.BytesIO(bytes(size)), name) for name, size in request["files"].items()]
    return {"view": view, files_as: files}


class BareBot(discord.Client):
    def __init__(self) -> None:
        super().__init__(intents=discord.Intents(guilds=True, guild_messages=True), max_messages=None)
        self.tape = iter(json.loads(Path("tape.json").read_text()))
        self.answered: deque[discord.Interaction] = deque(maxlen=50)

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        answer, *others = next(self.tape)
        if answer["components"] and not answer["content"]:
            await interaction.response.edit_message(**message(answer, "attachments"))
        else:
            await interaction.response.defer()
        self.answered.append(interaction)
        for request in others:
            with contextlib.suppress(discord.HTTPException):  # The real bot may since have deleted it.
                await self.make(request)

    async def make(self, request: dict[str, Any]) -> None:
        if not request["channel"]:
            if request["components"]:
                self.answered.rotate()  # A token allows few edits.
                await self.answered[0].edit_original_response(**message(request, "attachments"))
            return
        channel = self.get_partial_messageable(request["channel"])
        if request["method"] == "POST":
            await channel.send(**message(request, "files"))
        elif request["method"] == "PATCH":
            await channel.get_partial_message(int(request["message"])).edit(**message(request, "attachments"))
        elif request["method"] == "DELETE":
            await channel.get_partial_message(int(request["message"])).delete()


async def main() -> None:
    stand_in = yarl.URL(os.environ["ALLFIVES_STAND_IN"])
    Route.BASE = str(stand_in / "api/v10")
    DiscordWebSocket.DEFAULT_GATEWAY = stand_in.with_scheme("ws") / "gateway"
    async with BareBot() as bot:
        await bot.start(os.environ["DISCORD_TOKEN"])


if __name__ == "__main__":
    asyncio.run(main())
