"""Reads a slash command that was typed or pasted whole, as Discord does and SimCord's page does not."""

import re
from collections.abc import Iterable, Mapping
from typing import Any

Json = dict[str, Any]


def command_in(line: str, commands: Iterable[Json], ids: Mapping[str, str]) -> Json | None:
    """The page's request to run the command in a line such as `/fives new computers:1`. None for chat.

    `commands` is the page's catalogue, and `ids` has the id of each name that an option can mention.
    An option that cannot be read is passed on as it is, for SimCord to refuse.
    """
    line = " ".join(line.split()) + " "
    command = next((each for each in commands if line.startswith(f"/{each['invocation']} ")), None)
    if command is None:
        return None
    declared = {option["name"]: option for option in command["options"]}
    stray, *pairs = re.split(r" ([a-z][\w-]*): ?", line.removeprefix(f"/{command['invocation']}"))
    options = {
        name: _value(declared[name], text.strip(), ids) if name in declared else text
        for name, text in zip(pairs[::2], pairs[1::2], strict=True)
    }
    return {
        "kind": "run_command",
        "command_id": command["commandId"],
        "path": command["path"],
        "schema_fingerprint": command["schemaFingerprint"],
        "options": options | ({stray: ""} if stray.strip() else {}),
    }


def _value(option: Json, text: str, ids: Mapping[str, str]) -> str | bool:
    if option["type"] == "boolean":
        return {"true": True, "false": False}.get(text.lower(), text)
    if option["type"] in ("user", "role", "channel"):
        return ids.get(text.lstrip("@#"), text)
    chosen = (each["value"] for each in option["choices"] if each["name"].lower() == text.lower())
    return str(next(chosen, text))
