"""The baseline: a bot that acknowledges a click, then makes two ordinary edits.

It has no rules, pictures or database, and its games never end, so the rate limit alone holds it back.
It uses the real bot's `custom_id`s, so the same simulated players can sit at its tables.
"""

import asyncio
import os
from dataclasses import dataclass, field

import discord
import yarl
from discord.gateway import DiscordWebSocket
from discord.http import Route

CARDS = ("AS", "KH", "QD", "JC", "TS", "5H")
FIRST_MOVE_ID = 1000  # As in `players`, whose imports would add to the baseline's memory.


@dataclass
class Table:
    id: int
    players: list[discord.User | discord.Member]
    hands: list[discord.Message] = field(default_factory=list)
    number: int = 0

    def public(self) -> discord.ui.LayoutView:
        return layout(f"Move {self.number}", [f"af:open:{self.id}"], box_id=FIRST_MOVE_ID + self.number)

    def hand(self, seat: int) -> discord.ui.LayoutView:
        moves = [f"af:move:{self.id}:{self.number}:{card}" for card in CARDS]
        return layout("Your hand", moves, disabled=seat != self.number % 2)


def layout(
    text: str, custom_ids: list[str], *, disabled: bool = False, box_id: int | None = None
) -> discord.ui.LayoutView:
    box: discord.ui.Container[discord.ui.LayoutView] = discord.ui.Container(id=box_id)
    box.add_item(discord.ui.TextDisplay(text))
    for start in range(0, len(custom_ids), 5):
        row: discord.ui.ActionRow[discord.ui.LayoutView] = discord.ui.ActionRow()
        for custom_id in custom_ids[start : start + 5]:
            row.add_item(discord.ui.Button(label=custom_id[-2:], custom_id=custom_id, disabled=disabled))
        box.add_item(row)
    view = discord.ui.LayoutView().add_item(box)
    view.stop()
    return view


async def edit(message: discord.PartialMessage, view: discord.ui.LayoutView) -> None:
    """discord.py gives up after five 429s. Persisting keeps the baseline's tables from sticking."""
    while True:
        try:
            await message.edit(view=view)
        except discord.HTTPException as error:
            if error.status != 429:
                raise
        else:
            return


class PlainBot(discord.Client):
    def __init__(self) -> None:
        super().__init__(intents=discord.Intents(guilds=True))
        self.tables: dict[int, Table] = {}
        self.boards: dict[int, discord.PartialMessage] = {}

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        if interaction.message is None:
            await self.open_lobby(interaction)
            return
        _, action, table_id, *_ = str(interaction.custom_id).split(":")
        table = self.tables[int(table_id)]
        if action == "join":
            table.players.append(interaction.user)
            await interaction.response.defer()
        elif action == "start":
            self.boards[table.id] = interaction.message
            await interaction.response.edit_message(view=table.public())
            # The hand with live buttons goes last, so that both exist by the first click.
            second = await table.players[1].send(view=table.hand(1))
            table.hands = [second, second]
            table.hands[0] = await table.players[0].send(view=table.hand(0))
        else:
            await self.move(interaction, table)

    async def open_lobby(self, interaction: discord.Interaction) -> None:
        table = self.tables[interaction.id] = Table(interaction.id, [interaction.user])
        lobby = layout("Lobby", [f"af:join:{table.id}", f"af:start:{table.id}"])
        await interaction.response.send_message(view=lobby)

    async def move(self, interaction: discord.Interaction, table: Table) -> None:
        mover = table.number % 2
        table.number += 1
        await interaction.response.edit_message(view=table.hand(mover))
        await edit(self.boards[table.id], table.public())
        await edit(table.hands[1 - mover], table.hand(1 - mover))


async def main() -> None:
    stand_in = yarl.URL(os.environ["ALLFIVES_STAND_IN"])
    Route.BASE = str(stand_in / "api/v10")
    DiscordWebSocket.DEFAULT_GATEWAY = stand_in.with_scheme("ws") / "gateway"
    async with PlainBot() as bot:
        await bot.start(os.environ["DISCORD_TOKEN"])


if __name__ == "__main__":
    asyncio.run(main())
