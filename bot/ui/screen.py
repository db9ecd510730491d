"""A message or a form as plain data, so that a change can be seen, and who may read a message."""

from __future__ import annotations

import io
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

import discord
from discord import ButtonStyle, ComponentType, ui

from bot.discord_internals import RawView

FELT, GOLD, GREY = 0x1E7A4F, 0xF2B632, 0x80848E
PICTURE_NAME = "all-fives.png"
FIRST_MARK, MARK_RANGE = 1000, 10**7  # clear of the ids that Discord gives components by itself
Component = dict[str, Any]


class Upload(discord.File):
    """A file in memory, which is freed as soon as it has been sent."""

    def close(self) -> None:
        """Do nothing. discord.py's `close` makes the buffer refer to itself, so it would wait minutes for a
        garbage collection, and a busy bot would hold thousands of old pictures.
        """


class Button(NamedTuple):
    label: str
    target: str  # a custom id, or the address of a link
    style: ButtonStyle = ButtonStyle.secondary
    disabled: bool = False


class Option(NamedTuple):
    label: str
    value: str
    description: str | None = None
    chosen: bool = False


@dataclass(frozen=True, slots=True)
class Row:
    buttons: tuple[Button, ...]


@dataclass(frozen=True, slots=True)
class Select:
    target: str
    prompt: str
    options: tuple[Option, ...]
    least: int = 1
    most: int = 1


@dataclass(frozen=True, slots=True)
class People:
    """A menu of the server's members, which Discord fills."""

    target: str
    prompt: str


@dataclass(frozen=True, slots=True)
class Picture:
    """A picture that is drawn only as its message is sent, and left out if the bot cannot afford it."""

    draw: Callable[[Any], bytes]
    scene: object
    alt: str = field(repr=False)  # Kept out of the repr, as it may name hidden cards.
    instead: str = ""  # the text shown when the picture is left out
    rare: bool = False  # True if never redrawn; such a picture is drawn however busy the bot is.


@dataclass(frozen=True, slots=True)
class Download:
    name: str
    data: bytes = field(repr=False)


Block = str | Row | Select | People | Picture | Download


@dataclass(frozen=True, slots=True)
class Screen:
    """One message."""

    blocks: tuple[Block, ...] = field(repr=False)
    colour: int | None = None  # if set, the blocks sit in a box of this colour
    # The only users notified. A message that notifies uses plain content, as a push shows no other text.
    mentions: tuple[int, ...] = ()
    # Numbers carried unseen, such as a page. Discord refuses a click on an id that an edit has just
    # changed, so Next keeps one id and reads from here where it is. `marks_of` reads them back.
    marks: tuple[int, ...] = ()
    roles: tuple[int, ...] = ()  # notified too

    @classmethod
    def of(cls, *blocks: Block | None, colour: int | None = FELT, marks: Iterable[int] = ()) -> Screen:
        return cls(tuple(filter(None, blocks)), colour, marks=tuple(marks))

    @property
    def notifies(self) -> bool:
        return bool(self.mentions or self.roles)

    @property
    def content(self) -> str | None:
        return "\n".join(b for b in self.blocks if isinstance(b, str)) if self.notifies else None

    @property
    def picture(self) -> Picture | None:
        return next((block for block in self.blocks if isinstance(block, Picture)), None)

    def without_picture(self) -> Screen:
        if self.picture is None:
            return self
        blocks = (block.instead if isinstance(block, Picture) else block for block in self.blocks)
        return replace(self, blocks=tuple(filter(None, blocks)))

    def view(self, pictured: object = None) -> RawView:
        """The components, ready to send. `pictured` says that the message has the picture's file."""
        items = [*map(_component, (self if pictured else self.without_picture()).blocks)]
        if self.notifies:
            return RawView([item for item in items if "content" not in item], version_2=False)
        box: Component = {
            "type": ComponentType.container.value,
            "accent_color": self.colour,
            "components": items,
        }
        for number, (component, mark) in enumerate(zip([box, *items], self.marks, strict=False)):
            component["id"] = FIRST_MARK + number * MARK_RANGE + mark
        return RawView(items if self.colour is None else [box])

    def files(self, png: bytes | None = None) -> list[discord.File]:
        files: list[discord.File] = [
            Upload(io.BytesIO(b.data), b.name) for b in self.blocks if isinstance(b, Download)
        ]
        if png and (picture := self.picture):
            files.append(Upload(io.BytesIO(png), PICTURE_NAME, description=picture.alt))
        return files

    def to_send(self, png: bytes | None) -> dict[str, Any]:
        """The arguments of discord.py's `send`."""
        users, roles = ([*map(discord.Object, ids)] or False for ids in (self.mentions, self.roles))
        mentions = discord.AllowedMentions(everyone=False, roles=roles, replied_user=False, users=users)
        shown = {"content": self.content, "view": self.view(png), "files": self.files(png)}
        return shown | {"allowed_mentions": mentions, "silent": not self.notifies}

    def to_edit(self, png: bytes | None) -> dict[str, Any]:
        """The arguments of an edit. Discord parses the message for mentions again, unless it allows none."""
        shown = {"content": self.content, "view": self.view(png), "attachments": self.files(png)}
        return shown | {"allowed_mentions": discord.AllowedMentions.none()}


def marks_of(message: discord.Message) -> list[int]:
    boxes = [box for box in message.components if isinstance(box, discord.components.Container)]
    ids = [getattr(part, "id", None) or 0 for box in boxes for part in (box, *box.children)]
    return [(number - FIRST_MARK) % MARK_RANGE for number in ids if number >= FIRST_MARK]


def note(text: str, *buttons: Button, mentions: Iterable[int] = ()) -> Screen:
    """A short message with no box."""
    return Screen((text, *rows(buttons)), mentions=tuple(mentions))


def row(*buttons: Button | None) -> Row | None:
    present = tuple(filter(None, buttons))
    return Row(present) if present else None


def rows(buttons: Sequence[Button]) -> list[Row]:
    """Even rows of three, which fit the narrowest phone. Only a very long hand needs four."""
    count = -(-len(buttons) // (3 if len(buttons) <= 15 else 4))
    ends = [-(-len(buttons) * (n + 1) // count) for n in range(count)]
    return [Row(tuple(buttons[start:end])) for start, end in zip([0, *ends], ends, strict=False)]


def _component(block: Block) -> Component:
    match block:
        case str():
            return {"type": ComponentType.text_display.value, "content": block}
        case Row():
            return {"type": ComponentType.action_row.value, "components": [*map(_button, block.buttons)]}
        case Select():
            return {"type": ComponentType.action_row.value, "components": [_menu(block)]}
        case People():
            menu = {
                "type": ComponentType.user_select.value,
                "custom_id": block.target,
                "placeholder": block.prompt,
            }
            return {"type": ComponentType.action_row.value, "components": [menu]}
        case Picture():
            media = {"media": {"url": f"attachment://{PICTURE_NAME}"}, "description": block.alt}
            return {"type": ComponentType.media_gallery.value, "items": [media]}
        case Download():
            return {"type": ComponentType.file.value, "file": {"url": f"attachment://{block.name}"}}


def _button(button: Button) -> Component:
    return {
        "type": ComponentType.button.value,
        "style": button.style.value,
        "label": button.label,
        "disabled": button.disabled,
        "url" if button.style is ButtonStyle.link else "custom_id": button.target,
    }


def _menu(select: Select) -> Component:
    return {
        "type": ComponentType.string_select.value,
        "custom_id": select.target,
        "placeholder": select.prompt,
        "required": select.least > 0,  # Discord refuses a required menu whose least is 0.
        "min_values": select.least,
        "max_values": select.most,
        "options": [
            discord.SelectOption(label=label, value=value, description=about, default=chosen).to_dict()
            for label, value, about, chosen in select.options
        ],
    }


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


class Blank(NamedTuple):
    name: str
    label: str
    value: str
    hint: str | None = None
    menu: tuple[Option, ...] | discord.ChannelType | None = None  # what to choose from, if it is not typed

    def component(self) -> ui.Item[ui.Modal]:
        if isinstance(self.menu, discord.ChannelType):
            chosen = [discord.Object(self.value)] if self.value else []
            return ui.ChannelSelect(
                custom_id=self.name,
                channel_types=[self.menu],
                default_values=chosen,
                required=False,
                min_values=0,
            )
        if self.menu:
            options = [
                discord.SelectOption(label=o.label, value=o.value, default=o.chosen) for o in self.menu
            ]
            return ui.Select(custom_id=self.name, options=options, required=False, min_values=0)
        return ui.TextInput(custom_id=self.name, default=self.value or None, required=False)


class Form(NamedTuple):
    target: str  # the custom id that it is submitted with
    title: str
    blanks: list[Blank]

    def modal(self) -> ui.Modal:
        modal = ui.Modal(title=self.title, custom_id=self.target)
        for blank in self.blanks:
            modal.add_item(ui.Label(text=blank.label, description=blank.hint, component=blank.component()))
        modal.stop()  # discord.py keeps every one that is sent unstopped. Answers are routed by custom id.
        return modal


def typed_into(data: dict[str, Any]) -> dict[str, str]:
    """The text or the choice in each blank of a submitted form, by name."""
    boxes = (part.get("component", {}) for part in data.get("components", ()))
    return {
        box["custom_id"]: str(box.get("value") or "".join(box.get("values") or ())).strip()
        for box in boxes
        if "custom_id" in box
    }
