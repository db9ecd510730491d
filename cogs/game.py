"""`/fives`: one game in each channel or thread."""

from typing import Literal

import discord
from discord import Interaction, app_commands
from discord.app_commands import Range
from discord.ext import commands

from bot.engine import Bid
from bot.engine.rules import MAX_TARGET, MIN_TARGET
from bot.tables import lobby
from bot.ui.actions import looking, personal, playing, seating
from bot.ui.routes import route
from bot.ui.screen import action
from bot.ui.screens.settings import privacy_screen
from bot.ui.venue import Venue


class Game(commands.GroupCog, group_name="fives", group_description="Play All Fives"):
    def __init__(self, venue: Venue) -> None:
        self.venue = venue

    @commands.Cog.listener()
    async def on_interaction(self, interaction: Interaction) -> None:
        if interaction.type is discord.InteractionType.component:
            await route(self.venue, interaction)

    @app_commands.command(description="Open a table in this channel")
    @app_commands.describe(
        computers="Seat this many computers and start at once",
        level="How well the computers play (default: normal)",
        opponent="Invite someone and keep a seat for them",
        target="The total that wins (default: 61, or the server's own)",
        rules="Which rules to play by (default: the server's own)",
        clock="live: 90 seconds a move. slow: 24 hours",
        thread="Play in a new thread, and leave the channel free",
        casual="Play a game that reaches no board and is not rated",
    )
    @app_commands.choices(
        rules=[
            app_commands.Choice(name="Standard", value="standard"),
            app_commands.Choice(name="Hoyle", value="hoyle"),
            app_commands.Choice(name="This server's own", value="server"),
        ]
    )
    async def new(
        self,
        interaction: Interaction,
        computers: Range[int, 0, 3] = 0,
        level: Literal["easy", "normal", "hard"] = "normal",
        opponent: discord.User | None = None,
        target: Range[int, MIN_TARGET, MAX_TARGET] | None = None,
        rules: str | None = None,
        clock: Literal["live", "slow"] | None = None,
        thread: bool = False,
        casual: bool = False,
    ) -> None:
        async with self.venue.answering(interaction) as reply:
            wishes = seating.Wishes(computers, level, opponent, target, rules, clock, thread, casual)
            await seating.open_table(self.venue, reply, wishes)

    @app_commands.command(description="Take a seat in this channel's lobby")
    async def join(self, interaction: Interaction) -> None:
        async with self.venue.answering(interaction) as reply:
            await seating.by_command(self.venue, reply, seating.joining(reply), "You have a seat.")

    @app_commands.command(description="Give up your seat in the lobby")
    async def leave(self, interaction: Interaction) -> None:
        async with self.venue.answering(interaction) as reply:
            done = "You have left the lobby."
            await seating.by_command(self.venue, reply, lobby.leave, done)

    @app_commands.command(description="Deal the first hand")
    async def start(self, interaction: Interaction) -> None:
        async with self.venue.answering(interaction) as reply:
            done = "The game has started."
            await seating.by_command(self.venue, reply, lobby.start, done)

    @app_commands.command(description="Accept the turned suit as trumps")
    async def stand(self, interaction: Interaction) -> None:
        await self._bid(interaction, Bid.STAND)

    @app_commands.command(description="Ask the dealer for a point or for new trumps")
    async def beg(self, interaction: Interaction) -> None:
        await self._bid(interaction, Bid.BEG)

    @app_commands.command(description="After a beg, give a point and keep the trumps")
    async def give(self, interaction: Interaction) -> None:
        await self._bid(interaction, Bid.GIVE)

    @app_commands.command(description="After a beg, deal more cards and turn up new trumps")
    async def run(self, interaction: Interaction) -> None:
        await self._bid(interaction, Bid.RUN)

    @app_commands.command(description="Play a card, or discard it when a discard is due")
    @app_commands.describe(card="Such as 10h, Q♠ or five of clubs")
    async def play(self, interaction: Interaction, card: str) -> None:
        async with self.venue.answering(interaction) as reply:
            await playing.move_by_command(self.venue, reply, playing.typed_card(card))

    @play.autocomplete("card")
    async def legal_cards(self, interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
        user_id, in_dm = interaction.user.id, interaction.guild_id is None
        rooms = playing.tables_meant(self.venue, user_id, interaction.channel_id, in_dm)
        return playing.suggestions(rooms, user_id, typed)

    @app_commands.command(description="Give up the game, or abort it before your first move")
    async def resign(self, interaction: Interaction) -> None:
        async with self.venue.answering(interaction) as reply:
            if room := await playing.which_table(self.venue, reply, lambda r: action("quit", r.table.id)):
                await playing.ask_to_resign(reply, room)

    @app_commands.command(description="See your cards")
    async def hand(self, interaction: Interaction) -> None:
        async with self.venue.answering(interaction) as reply:
            if room := await playing.which_table(self.venue, reply, lambda r: action("open", r.table.id)):
                await playing.show_hand(self.venue, reply, room)

    @app_commands.command(description="Bring the table down to the foot of the channel")
    async def table(self, interaction: Interaction) -> None:
        async with self.venue.answering(interaction) as reply:
            if room := await playing.which_table(self.venue, reply, lambda r: action("open", r.table.id)):
                await playing.show_table(self.venue, reply, room)

    @app_commands.command(description="Ask for the best move, in a game against computers")
    async def hint(self, interaction: Interaction) -> None:
        async with self.venue.answering(interaction) as reply:
            if room := await playing.which_table(self.venue, reply, lambda r: action("hint", r.table.id)):
                await playing.hint(self.venue, reply, room)

    @app_commands.command(description="Read how to play, or take a two-minute lesson")
    async def rules(self, interaction: Interaction) -> None:
        async with self.venue.answering(interaction) as reply:
            await looking.rules(self.venue, reply)

    @app_commands.command(description="Choose how you are reached, and whether you are on the boards")
    @app_commands.describe(dms="Send my hand by DM", auto_play="Play for me when only one card is legal")
    async def preferences(
        self, interaction: Interaction, dms: bool | None = None, auto_play: bool | None = None
    ) -> None:
        async with self.venue.answering(interaction) as reply:
            await personal.preferences(self.venue, reply, dms=dms, auto_play=auto_play)

    @app_commands.command(description="See, export or erase what is stored about you")
    async def privacy(self, interaction: Interaction) -> None:
        async with self.venue.answering(interaction) as reply:
            await reply.private(privacy_screen())

    async def _bid(self, interaction: Interaction, bid: Bid) -> None:
        async with self.venue.answering(interaction) as reply:
            await playing.move_by_command(self.venue, reply, bid)
