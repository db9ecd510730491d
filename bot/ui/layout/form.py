"""A form that opens over the chat, as plain data, and what was typed into it."""

from typing import Any, NamedTuple

from discord import ui


class Blank(NamedTuple):
    name: str
    label: str
    value: str
    hint: str | None = None


class Form(NamedTuple):
    target: str  # the custom id that it is submitted with
    title: str
    blanks: list[Blank]

    def modal(self) -> ui.Modal:
        modal = ui.Modal(title=self.title, custom_id=self.target)
        for name, label, value, hint in self.blanks:
            box: ui.TextInput[ui.Modal] = ui.TextInput(custom_id=name, default=value or None, required=False)
            modal.add_item(ui.Label(text=label, description=hint, component=box))
        modal.stop()  # discord.py keeps every one that is sent unstopped. Answers are routed by custom id.
        return modal


def typed_into(data: dict[str, Any]) -> dict[str, str]:
    """The text in each blank of a submitted form, by name."""
    boxes = (part.get("component", {}) for part in data.get("components", ()))
    return {box["custom_id"]: str(box.get("value") or "").strip() for box in boxes if "custom_id" in box}
