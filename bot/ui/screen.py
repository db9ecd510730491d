"""A message as plain data, so that an unchanged one can be told from a changed one."""

from __future__ import annotations

import io
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

import discord
from discord import ButtonStyle, ui

PREFIX = "af"
FELT, GOLD, GREY = 0x1E7A4F, 0xF2B632, 0x80848E
PICTURE_NAME = "all-fives.png"


def action(name: str, *fields: object) -> str:
    """A custom id. Buttons outlive releases, so `routes.py` must go on reading every form ever posted."""
    return ":".join([PREFIX, name, *map(str, fields)])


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
class Picture:
    """Drawn only if the message is sent, and left out if that would be slow or is not allowed."""

    draw: Callable[[Any], bytes]
    scene: object
    alt: str


@dataclass(frozen=True, slots=True)
class Download:
    name: str
    data: bytes = field(repr=False)


Block = str | Row | Select | Picture | Download


@dataclass(frozen=True, slots=True)
class Screen:
    blocks: tuple[Block, ...] = field(repr=False)
    colour: int | None = None  # with one, the blocks sit in a box
    mentions: tuple[int, ...] = ()  # the only people whom it may notify

    @classmethod
    def of(cls, *blocks: Block | None, colour: int | None = FELT, mentions: Iterable[int] = ()) -> Screen:
        return cls(tuple(block for block in blocks if block), colour, tuple(mentions))

    @property
    def picture(self) -> Picture | None:
        return next((block for block in self.blocks if isinstance(block, Picture)), None)

    def without_picture(self) -> Screen:
        return replace(self, blocks=tuple(block for block in self.blocks if not isinstance(block, Picture)))

    def view(self, png: bytes | None = None) -> ui.LayoutView:
        view = ui.LayoutView(timeout=None)
        items = [_item(block) for block in self.blocks if png or not isinstance(block, Picture)]
        for item in items if self.colour is None else [ui.Container(*items, accent_colour=self.colour)]:
            view.add_item(item)
        # discord.py keeps every view that is sent unstopped. Clicks are routed by custom id instead.
        view.stop()
        return view

    def files(self, png: bytes | None = None) -> list[discord.File]:
        files = [discord.File(io.BytesIO(b.data), b.name) for b in self.blocks if isinstance(b, Download)]
        if png and (picture := self.picture):
            files.append(discord.File(io.BytesIO(png), PICTURE_NAME, description=picture.alt))
        return files

    def allowed_mentions(self) -> discord.AllowedMentions:
        users = [discord.Object(user) for user in self.mentions]
        return discord.AllowedMentions(everyone=False, roles=False, replied_user=False, users=users or False)


def note(text: str, *buttons: Button, mentions: Iterable[int] = ()) -> Screen:
    """A short message with no box."""
    return Screen.of(text, *rows(buttons), colour=None, mentions=mentions)


def row(*buttons: Button | None) -> Row | None:
    present = tuple(button for button in buttons if button)
    return Row(present) if present else None


def rows(buttons: Sequence[Button]) -> list[Row]:
    """Even rows, so that six cards are three and three. A fifth button wraps on a phone, and is rare."""
    count = min(5, -(-len(buttons) // 4))
    ends = [-(-len(buttons) * (n + 1) // count) for n in range(count)]
    return [Row(tuple(buttons[start:end])) for start, end in zip([0, *ends], ends, strict=False)]


def _item(block: Block) -> ui.Item[ui.LayoutView]:
    match block:
        case str():
            return ui.TextDisplay(block)
        case Row():
            return ui.ActionRow(*map(_button, block.buttons))
        case Select():
            options = [
                discord.SelectOption(
                    label=o.label, value=o.value, description=o.description, default=o.chosen
                )
                for o in block.options
            ]
            return ui.ActionRow(
                ui.Select(
                    custom_id=block.target,
                    placeholder=block.prompt,
                    options=options,
                    min_values=block.least,
                    max_values=block.most,
                )
            )
        case Picture():
            media = discord.MediaGalleryItem(f"attachment://{PICTURE_NAME}", description=block.alt)
            return ui.MediaGallery(media)
        case Download():
            return ui.File(f"attachment://{block.name}")


def _button(button: Button) -> ui.Button[ui.LayoutView]:
    if button.style is ButtonStyle.link:
        return ui.Button(label=button.label, url=button.target)
    return ui.Button(
        label=button.label, custom_id=button.target, style=button.style, disabled=button.disabled
    )
