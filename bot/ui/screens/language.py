"""The menu of languages, for a person or for a server."""

from bot.sentences import Sentence
from bot.ui.layout.controls import Control
from bot.ui.layout.screen import Option, Select
from bot.ui.words import Words, every_language

AUTOMATIC = "auto"


def language_menu(say: Words, control: Control, chosen: str, automatic: Sentence) -> Select:
    """Each language has its own name, so that someone who cannot read this one can find theirs."""
    names = {AUTOMATIC: say(automatic)} | {each.code: each.name for each in every_language()}
    chosen = chosen if chosen in names else AUTOMATIC
    options = (
        Option(say("Language: {name}", name=name), code, chosen=code == chosen)
        for code, name in names.items()
    )
    return control.menu(say(control.label), options)
