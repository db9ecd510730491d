"""What every action works with."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, TypeVar

import discord

from bot.hooks import Hook
from bot.scheduler import Scheduler
from bot.sentences import Sentence
from bot.store.database import Database
from bot.store.people import Name
from bot.tables.live import LiveTable
from bot.tables.place import Place
from bot.tables.players import Players
from bot.tables.refusal import Refusal
from bot.tables.registry import Registry
from bot.ui import controls, permissions
from bot.ui.controls import Control
from bot.ui.delivery.posts import Posts
from bot.ui.delivery.transport import Transport
from bot.ui.incoming.limits import Limits
from bot.ui.incoming.load import Load
from bot.ui.pictures.painter import Painter
from bot.ui.reply import Reply
from bot.ui.screen import marks_of
from bot.ui.words import Words

UNKNOWN_BUTTON = Sentence(
    "That button is old. Type the command again, or `/fives table` for a game's buttons."
)
NEEDS_SERVER = Sentence("That command needs a server. Use it in a channel there.")

if TYPE_CHECKING:  # `play` is the one feature that no bot is without.
    from bot.features.play.delivery.service import Delivery

T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class App:
    """The parts of a running bot."""

    database: Database
    registry: Registry
    transport: Transport
    delivery: "Delivery"
    painter: Painter
    load: Load
    players: Players
    scheduler: Scheduler
    posts: Posts
    limits: Limits
    explain: Callable[["Context", Refusal], str]  # words a refusal, which can depend on the game
    services: dict[type, Any] = field(default_factory=dict)  # the features' own parts, by type

    def service(self, kind: type[T]) -> T:
        found: T = self.services[kind]
        return found

    async def redraw_server(self, guild_id: int) -> None:
        """Draw all of a server's public messages again, in its new language. Resting games wake for it."""
        await self.registry.within(guild_id)
        self.delivery.wake(guild_id)
        self.posts.refresh(guild_id)


# Each feature's function that makes its services, and gives its steps to the scheduler, as a bot is built.
setup = Hook[Callable[[App], None]]()


class Context:
    """One command or click: who asked, where, and the means of answering."""

    def __init__(self, app: App, interaction: discord.Interaction) -> None:
        self.app, self.database, self.registry, self.delivery = app, app.database, app.registry, app.delivery
        self.players, self.scheduler, self.limits = app.players, app.scheduler, app.limits
        self.interaction, self.reply = interaction, Reply(interaction, app.painter)
        self.user_id, self.name = interaction.user.id, name_of(interaction.user)
        self.in_dm = self.reply.audience == self.reply.caller
        self.load = app.load
        self.languages = app.transport.languages
        self.about: LiveTable | None = None  # the table, once it is known; a refusal is explained from it
        self.control: Control | None = None

    @property
    def say(self) -> Words:
        """The language of what only the caller reads."""
        return self.reply.say

    @property
    def say_aloud(self) -> Words:
        """The language of what the whole channel reads."""
        guild_id = self.interaction.guild_id
        return self.languages.of_server(guild_id) if guild_id else self.say

    @property
    def live(self) -> LiveTable:
        assert self.about is not None
        return self.about

    def attend(self, live: LiveTable) -> None:
        """Note which table the request is about, and that the caller is looking at it."""
        self.about = live
        self.delivery.touched(live, self.user_id, self.interaction.channel_id)

    @property
    def guild_id(self) -> int:
        if self.interaction.guild_id is None:
            raise Refusal(NEEDS_SERVER)
        return self.interaction.guild_id

    @property
    def place(self) -> Place:
        channel = self.interaction.channel
        parent_id = channel.parent_id if isinstance(channel, discord.Thread) else None
        return Place.own(self.interaction.channel_id or 0, self.interaction.guild_id or 0, parent_id)

    def moderated(self, needed: str = "manage_guild") -> int:
        """The server's id. It refuses a caller who lacks this permission there."""
        guild_id = self.guild_id
        permissions.require_of_caller(self.say, self.interaction, needed)
        return guild_id

    def marks(self, count: int) -> list[int]:
        """The numbers that the clicked message carries."""
        found = marks_of(self.reply.clicked) if self.reply.clicked else []
        if len(found) < count:
            raise Refusal(UNKNOWN_BUTTON)
        return found[:count]

    def chosen(self, kind: Any, least: int = 1) -> list[Any]:
        """What was chosen in a menu, as values of this type."""
        data: dict[str, Any] = dict(self.interaction.data or {})
        try:
            if len(values := data.get("values") or []) >= least:
                return [controls.read(kind, str(value)) for value in values]
        except ValueError:
            pass
        raise Refusal(UNKNOWN_BUTTON)


def name_of(user: discord.User | discord.Member) -> Name:
    return Name(user.display_name, user.name)
