"""`python -m bot.translating [LOCALE ...]` brings the catalogues up to date, and starts any that is named."""

import sys
from pathlib import Path

from babel.messages import Catalog
from babel.messages.extract import extract_from_dir
from babel.messages.pofile import read_po, write_po

from bot.ui import words
from bot.ui.words import CATALOGUES

ROOT = Path(__file__).parents[1]
# The calls whose first argument is a sentence. Babel cannot see one inside an f-string.
KEYWORDS = dict.fromkeys(("say", "say_aloud", "Sentence", "Refusal", "command")) | {"Plural": (1, 2)}


def template() -> Catalog:
    """Every sentence in the source, with the files that it is in."""
    found = Catalog()
    for file, _, sentence, *_ in extract_from_dir(
        ROOT, [("bot/demo/**", "ignore"), ("bot/**.py", "python"), ("cogs/*.py", "python")], keywords=KEYWORDS
    ):
        found.add(sentence, locations=[(file, 0)])
    return found


def update(code: str) -> int:
    """Update or create a locale's catalogue, and return how many sentences are left to translate."""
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
