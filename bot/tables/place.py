"""Where a game lives."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Place:
    """A server's channel, a thread, or one player's DM with the bot."""

    channel_id: int
    guild_id: int = 0  # 0 for a DM
    parent_id: int | None = None  # the channel that holds the thread, if it is one

    @property
    def is_dm(self) -> bool:
        return not self.guild_id

    @property
    def shared(self) -> bool:
        """No thread could be had. The game has no public table, and leaves its channel free for others."""
        return self.channel_id == self.parent_id

    def within(self, discord_id: int) -> bool:
        """Whether it is this server, channel or thread, or lies inside it."""
        return discord_id in (self.guild_id, self.channel_id, self.parent_id)
