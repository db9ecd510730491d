"""`python -m bot.translating [LOCALE ...]` brings the catalogues up to date, and starts any that is named."""

import importlib
import pkgutil
import sys
from collections.abc import Iterator
from typing import Any

from babel.messages import Catalog
from babel.messages.pofile import read_po, write_po
from discord import app_commands

from bot.ui import words
from bot.ui.layout.controls import CONTROLS
from bot.ui.words import CATALOGUES, Sentence
from cogs.admin import Admin
from cogs.game import Game
from cogs.ranking import Ranking


def sentences() -> Iterator[tuple[str, Sentence]]:
    """Everything that is translated, each with where it is used."""
    for module in pkgutil.iter_modules(words.__path__):
        for name, value in vars(importlib.import_module(f"{words.__name__}.{module.name}")).items():
            if name.isupper():
                yield from ((f"{module.name}.{name}", each) for each in _within(value))
    for name, control in sorted(CONTROLS.items()):
        if any(map(str.isalpha, control.label.english)):
            yield f"button or menu: {name}", control.label
    no_app: Any = None
    for cog in (Game(no_app), Ranking(no_app), Admin(no_app)):
        for command in (*filter(None, [cog.app_command]), *cog.walk_app_commands()):
            options = command.parameters if isinstance(command, app_commands.Command) else []
            texts = [command.description, *(option.description for option in options)]
            texts += [choice.name for option in options for choice in option.choices]
            yield from ((f"command: {command.name}", Sentence(text)) for text in texts)


def _within(value: object) -> Iterator[Sentence]:
    if isinstance(value, Sentence):
        yield value
    elif isinstance(value, dict | tuple):
        for part in value.values() if isinstance(value, dict) else value:
            yield from _within(part)


def template() -> Catalog:
    found = Catalog()
    for where, (english, plural) in sentences():
        found.add((english, plural) if plural else english, auto_comments=[where])
    return found


def update(code: str) -> int:
    """Returns how many sentences are left to translate."""
    path = CATALOGUES / f"{code}.po"
    catalogue = Catalog(code, header_comment="# See docs/languages.md.", project="All Fives", fuzzy=False)
    if path.exists():
        with path.open("rb") as file:
            catalogue = read_po(file, code)
    catalogue.update(template(), no_fuzzy_matching=True, update_creation_date=False)
    with path.open("wb") as file:
        write_po(file, catalogue, width=110, ignore_obsolete=True)
    texts = (each.string if each.pluralizable else [each.string] for each in catalogue if each.id)
    return sum(not (forms and all(forms)) for forms in texts)


if __name__ == "__main__":
    for code in sorted({*words.codes()[1:], *sys.argv[1:]}):
        print(f"{code}: {update(code)} left to translate")
