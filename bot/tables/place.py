"""Where a game lives, and the index that finds open games by their place."""

from __future__ import annotations

from dataclasses import dataclass
from enum import StrEnum


class PlaceKind(StrEnum):
    """The kind of place that a game is played in. The value is stored."""

    CHANNEL = "channel"  # a channel of its own
    THREAD = "thread"  # a thread of its own
    GUEST = "guest"  # a shared channel: the game has no public table once it starts
    DM = "dm"  # its one player's DM with the bot


@dataclass(frozen=True, slots=True)
class Place:
    kind: PlaceKind
    channel_id: int
    guild_id: int = 0  # 0 for a DM
    parent_id: int | None = None  # the channel that holds the thread, if it is one

    @classmethod
    def own(cls, channel_id: int, guild_id: int = 0, parent_id: int | None = None) -> Place:
        """A DM, a channel or a thread that one game has to itself."""
        kind = PlaceKind.THREAD if parent_id else PlaceKind.CHANNEL if guild_id else PlaceKind.DM
        return cls(kind, channel_id, guild_id, parent_id)

    @property
    def is_dm(self) -> bool:
        return self.kind is PlaceKind.DM

    @property
    def is_guest(self) -> bool:
        return self.kind is PlaceKind.GUEST

    @property
    def has_table(self) -> bool:
        """Whether a game here has a public message."""
        return self.kind in (PlaceKind.CHANNEL, PlaceKind.THREAD)

    def within(self, discord_id: int) -> bool:
        """Whether this place is the server, channel or thread `discord_id`, or lies inside it."""
        return discord_id in (self.guild_id, self.channel_id, self.parent_id)


class Directory:
    """The place of every open game, indexed by channel."""

    def __init__(self) -> None:
        self.places: dict[int, Place] = {}  # by game
        self._by_channel: dict[int, list[int]] = {}

    def file(self, game_id: int, place: Place) -> None:
        if self.places.get(game_id) != place:
            self.remove(game_id)
            self.places[game_id] = place
            self._by_channel.setdefault(place.channel_id, []).append(game_id)

    def remove(self, game_id: int) -> None:
        if place := self.places.pop(game_id, None):
            self._by_channel[place.channel_id].remove(game_id)
            if not self._by_channel[place.channel_id]:
                del self._by_channel[place.channel_id]

    def in_channel(self, channel_id: int) -> list[int]:
        """The ids of a channel's games: the one that owns the channel, and any guests that share it."""
        return self._by_channel.get(channel_id, [])[:]

    def owner(self, channel_id: int) -> int | None:
        """The game that has this channel to itself."""
        return next((game for game in self.in_channel(channel_id) if not self.places[game].is_guest), None)
