"""The index of where each open game is. It holds numbers, so asking it wakes no game."""

from bot.tables.place import Place


class Directory:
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
        """The channel's own game and its guests."""
        return self._by_channel.get(channel_id, [])[:]

    def owner(self, channel_id: int) -> int | None:
        """The game that has this channel to itself."""
        return next((game for game in self.in_channel(channel_id) if not self.places[game].is_guest), None)

    def within(self, discord_id: int) -> list[int]:
        """The games in this server, channel or thread."""
        return [game for game, place in self.places.items() if place.within(discord_id)]
