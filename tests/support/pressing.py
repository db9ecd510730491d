"""Presses each control on each kind of message that has it, and keeps count of those still to press."""

from copy import copy
from enum import Enum
from functools import cache
from typing import Literal, get_origin

from bot.features.play.actions import refusals
from bot.ui.controls import field_types
from bot.ui.incoming.context import UNKNOWN_BUTTON
from bot.ui.words import ENGLISH
from tests.support.club import EPHEMERAL, controls

STORED_KINDS = "SELECT message_id, kind FROM posts UNION SELECT message_id, kind FROM messages"


@cache
def name_of(custom_id):
    """A control's name, with any field that chooses what it does, such as `ranking:back`."""
    _, name, *fields = custom_id.split(":")
    choices = (
        field
        for field, kind in zip(fields, field_types(name), strict=True)
        if get_origin(kind) is Literal or (isinstance(kind, type) and issubclass(kind, Enum))
    )
    return ":".join([name, *choices])


class Presser:
    """`offered` and `worked` hold pairs of a kind of message and a control's name."""

    def __init__(self, club, monkeypatch, held_back):
        """`explore` leaves alone the controls in `held_back`, which change the course of the story."""
        self.club, self.held_back = club, held_back
        self.offered, self.worked = set(), set()
        self._kinds, self._waiting, self._refusals, self._last = {}, [], [], None
        explain = refusals.explain

        def noted(ctx, refusal):
            self._refusals.append(explain(ctx, refusal))
            return self._refusals[-1]

        object.__setattr__(club.env.bot.app, "explain", noted)  # The app is frozen.

    def look(self):
        """Each control on offer now, the newest last, as (kind, name, a copy of its message, itself)."""
        messages = self._messages()
        if new := messages.keys() - self._kinds.keys():
            stored = dict(self.club.sql(STORED_KINDS))
            self._kinds |= {number: self._kind(messages[number], stored) for number in new}
        found = [
            (self._kinds[number], name_of(key), message, part)
            for number, message in ((number, copy(messages[number])) for number in sorted(messages))
            for key, part in controls(message).items()
            if not part.get("disabled")
        ]
        # A page that is turned loses its buttons, so they are pressed on the copy.
        self._waiting += [each for each in found if each[:2] not in self.offered]
        self.offered |= {each[:2] for each in found}
        return found

    async def press(self, member, kind, name, person=None):
        """Press the newest such control that this member can see. It must work. `person` is for a menu."""
        if kind == "form":
            await self._submit(member, name)
            return
        found = [each for each in self.look() if each[:2] == (kind, name) and self._sees(member, each[2])]
        assert found, f"{member.name} has no {name} on any {kind}"
        assert await self._works(member, *found[-1], person), self._refusals

    async def explore(self):
        """Press every control that has yet to work on its kind of message, as whoever it works for."""
        found = self.look()
        self._waiting += found
        while self._waiting:
            kind, name, message, part = self._waiting.pop()
            for member in self.club.members.values():
                done = (kind, name) in self.worked or name.split(":")[0] in self.held_back
                if not done and message.id in self._messages() and self._sees(member, message):
                    await self._works(member, kind, name, message, part)

    async def _submit(self, member, name):
        """Send back the form that the last click opened, as it was filled in."""
        assert name_of(self._last.modal["custom_id"]) == name
        self._refusals = []
        assert self.club.said(await member.submit_modal(self._last, {}))
        assert not self._refusals
        self.worked.add(("form", name))

    async def _works(self, member, kind, name, message, part, person=None):
        """Whether the click was not refused. If so, it must have drawn a message, or drawn one again."""
        values = None
        if "options" in part:
            options = [option for option in part["options"] if not option.get("default")] or part["options"]
            values = [option["value"] for option in options[: part["min_values"] or 1]]
        before, self._refusals = len(self.club.env.http_requests), []
        if person:
            self._last = await self.club.pick(member, message, part["custom_id"], person)
        else:
            self._last = await self.club.click(member, message, part["custom_id"], values)
        assert ENGLISH(UNKNOWN_BUTTON) not in self._refusals, f"{name} on {kind} is unknown"
        if not self._refusals:
            sent = (request.json or {} for request in self.club.env.http_requests[before:])
            assert any(body.get("data", body).get("components") for body in sent), f"{name} on {kind} is idle"
            self.worked.add((kind, name))
        self.look()
        return not self._refusals

    def _messages(self):
        return {m.id: m for channel in self.club.backend.messages.values() for m in channel.values()}

    def _sees(self, member, message):
        channel = self.club.backend.channels[message.channel_id]
        return message.visible_to(member.id) and (channel.guild_id or member.id in channel.recipient_ids)

    def _kind(self, message, stored):
        if message.flags & EPHEMERAL:
            return "private"
        if not self.club.backend.channels[message.channel_id].guild_id:
            return "letter" if message.content else "DM"
        return stored.get(message.id, "mention" if message.content else "public")
