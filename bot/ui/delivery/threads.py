"""The former name of `Transport.place_for_game`."""

from functools import partial

from bot.tables.place import Directory
from bot.ui.delivery.transport import Transport


class Threads:
    def __init__(self, transport: Transport, directory: Directory) -> None:
        self.open = partial(transport.place_for_game, directory)
