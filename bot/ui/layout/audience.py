"""Who can read a message, and the one way of showing a hand."""

from dataclasses import dataclass, field

from bot.ui.layout.screen import Screen


@dataclass(frozen=True, slots=True)
class Everyone:
    """A channel, a thread or a group DM."""


@dataclass(frozen=True, slots=True)
class OnePerson:
    """An ephemeral message, or a person's DM with the bot."""

    user_id: int


Audience = Everyone | OnePerson


@dataclass(frozen=True, slots=True)
class Secret:
    """A screen with hidden cards. Nothing can send it until it is opened for its owner."""

    owner: OnePerson
    _screen: Screen = field(repr=False)

    def open_for(self, audience: OnePerson) -> Screen:
        if audience != self.owner:
            raise ValueError("a hand is for its owner alone")
        return self._screen
