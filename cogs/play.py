"""Opening a table and playing at it: one game in each channel or thread."""

from typing import Literal

import discord
from discord import Interaction, app_commands
from discord.app_commands import Range

from bot.engine import Bid
from bot.engine.rules import MAX_TARGET, MIN_TARGET
from bot.features.links import Hint
from bot.features.play.actions import commands as typed
from bot.features.play.actions import lobby, opening, playing
from bot.features.play.actions.opening import TableOptions
from bot.features.play.screens.lobby import Join, Leave, Start
from bot.features.play.screens.more import AskToResign
from bot.sentences import Sentence
from bot.tables.formats import Kind
from bot.ui.incoming.boundary import command, suggest
from bot.ui.incoming.context import Context
from cogs import FeatureCog

# Discord shows each value of a `Literal` option as a choice. Listing them here gets them translated.
CHOICES = (Sentence("live"), Sentence("slow"))


class PlayCog(FeatureCog):
    @command("Open a table here")
    @app_commands.describe(
        computers=Sentence("Seat this many computers and start at once"),
        level=Sentence("How well the computers play (default: normal)"),
        opponent=Sentence("Invite someone and keep a seat for them"),
        target=Sentence("The total that wins (default: 61, or the server's own)"),
        rules=Sentence("Which rules to play by (default: the server's own)"),
        clock=Sentence("live: 90 seconds a move. slow: 24 hours"),
        thread=Sentence("Play in a new thread, and leave the channel free"),
        casual=Sentence("Play a game that reaches no board and is not rated"),
    )
    @app_commands.choices(
        rules=[
            app_commands.Choice(name=Sentence("Standard"), value="standard"),
            app_commands.Choice(name=Sentence("Lively"), value="lively"),
            app_commands.Choice(name=Sentence("Hoyle"), value="hoyle"),
            app_commands.Choice(name=Sentence("This server's own"), value="server"),
        ]
    )
    async def new(
        self,
        ctx: Context,
        computers: Range[int, 0, 3] = 0,
        level: Literal["easy", "normal", "hard", "expert"] = "normal",
        opponent: discord.User | None = None,
        target: Range[int, MIN_TARGET, MAX_TARGET] | None = None,
        rules: str | None = None,
        clock: Literal["live", "slow"] | None = None,
        thread: bool = False,
        casual: bool = False,
    ) -> None:
        kind = Kind.CASUAL if casual else Kind.RANKED
        await opening.open_table(
            ctx, TableOptions(computers, level, opponent, target, rules, clock, thread, kind)
        )

    @command("Take a seat in this channel's lobby")
    async def join(self, ctx: Context) -> None:
        await lobby.by_command(ctx, Join, Sentence("You have a seat."))

    @command("Give up your seat in the lobby")
    async def leave(self, ctx: Context) -> None:
        await lobby.by_command(ctx, Leave, lobby.LEFT)

    @command("Deal the first hand")
    async def start(self, ctx: Context) -> None:
        await lobby.by_command(ctx, Start, Sentence("The game has started."))

    @command("Accept the turned suit as trumps")
    async def stand(self, ctx: Context) -> None:
        await typed.typed_move(ctx, Bid.STAND)

    @command("Ask the dealer for a point or for new trumps")
    async def beg(self, ctx: Context) -> None:
        await typed.typed_move(ctx, Bid.BEG)

    @command("After a beg, give a point and keep the trumps")
    async def give(self, ctx: Context) -> None:
        await typed.typed_move(ctx, Bid.GIVE)

    @command("After a beg, deal more cards and turn up new trumps")
    async def run(self, ctx: Context) -> None:
        await typed.typed_move(ctx, Bid.RUN)

    @command("Play a card, or discard it when a discard is due")
    @app_commands.describe(card=Sentence("Such as 10h, Q♠ or five of clubs, or finish to end a settled hand"))
    async def play(self, ctx: Context, card: str) -> None:
        await typed.typed_move(ctx, typed.typed_card(ctx.say, card))

    @play.autocomplete("card")
    async def legal_cards(self, interaction: Interaction, text: str) -> list[app_commands.Choice[str]]:
        return await suggest(self.app, interaction, lambda ctx: typed.suggestions(ctx, text))

    @command("Give up the game, or abort it before your first move")
    async def resign(self, ctx: Context) -> None:
        await typed.as_if_pressed(ctx, AskToResign)

    @command("See your cards")
    async def hand(self, ctx: Context) -> None:
        await typed.show_hand(ctx)

    @command("List your open games, those waiting for you first")
    async def games(self, ctx: Context) -> None:
        await typed.list_games(ctx)

    @command("Bring the table down to the foot of the channel")
    async def table(self, ctx: Context) -> None:
        await typed.show_table(ctx)

    @command("Ask for the best move, in a game against computers")
    async def hint(self, ctx: Context) -> None:
        await typed.as_if_pressed(ctx, Hint)

    @command("Read how to play, or take a two-minute lesson")
    async def rules(self, ctx: Context) -> None:
        await playing.rules(ctx)
