"""A tour of the bot in a made-up language finds English left in the code, and in each real one the limits."""

import re
from string import ascii_letters

import discord
import pytest
from babel.messages import Catalog
from babel.messages.pofile import write_po
from PIL import ImageFont

from bot.features.play.actions import commands
from bot.ui import words
from bot.ui.words import code_for, codes
from tests.support.languages import Tour, set_locales, set_server_locale, template

CYRILLIC = str.maketrans(ascii_letters, "".join(chr(0x410 + n) for n in range(len(ascii_letters))))
# Hashes, timestamps, cards, computers' letters, commands, the host's time zone, and each language's own name.
NOT_WORDS = re.compile(r"[0-9a-f]{64}|<t:\d+:\w>|\b[JQKABC]\b|`/[^`]*`|UTC|English")


@pytest.fixture
def pseudo(tmp_path, monkeypatch):
    """English in Cyrillic letters, added as any language is: by a file."""
    catalogue = Catalog("uk")

    def disguised(text):
        return re.sub(r"(\{.*?\})|[^{]+", lambda found: found[1] or found[0].translate(CYRILLIC), text)

    for message in filter(lambda each: each.id, template()):
        plural = message.pluralizable
        catalogue.add(
            message.id,
            [disguised(message.id[1])] * catalogue.num_plurals if plural else disguised(message.id),
        )
    with (tmp_path / "uk.po").open("wb") as file:
        write_po(file, catalogue)
    monkeypatch.setattr(words, "CATALOGUES", tmp_path)
    caches = (codes, code_for, words.words_for, commands._translated)
    for each in caches:
        each.cache_clear()
    yield "uk"
    for each in caches:
        each.cache_clear()


async def toured(club, locale, names):
    powers = discord.Permissions(manage_guild=True)
    mod = club.member(names[2], roles=[club.guild.create_role("Managers", permissions=powers)])
    members = club.member(names[0]), club.member(names[1]), mod
    set_locales(club, dict.fromkeys(members, locale))
    await set_server_locale(club, locale)
    await (tour := Tour(club)).run(*members)
    assert len(tour.pressed) > 30
    return tour.said


async def test_no_english_is_left_in_the_code(pseudo, club, quick_daily, monkeypatch):
    drawn, measure = set(), ImageFont.FreeTypeFont.getmask2
    monkeypatch.setattr(
        ImageFont.FreeTypeFont,
        "getmask2",
        lambda font, text, *args, **more: drawn.add(text) or measure(font, text, *args, **more),
    )
    said = {text for text, _ in await toured(club, pseudo, ["Аня", "Боря", "Вера"])}
    assert "Trumps".translate(CYRILLIC) in drawn
    assert {text for text in said | drawn if re.search("[A-Za-z]", NOT_WORDS.sub("", text))} == set()


async def test_no_english_is_left_in_a_hint_or_a_review(pseudo, club, quick_thinking):
    member, tour = club.member("Аня"), Tour(club)
    set_locales(club, {member: pseudo})
    await set_server_locale(club, pseudo)
    await tour.use(member, "new", computers=1, target=11)
    while club.live():
        await tour.use(member, "hint")
        await club.move()
    await tour.press(member, "review")
    assert {text for text, _ in tour.said if re.search("[A-Za-z]", NOT_WORDS.sub("", text))} == set()


@pytest.mark.parametrize("code", codes()[1:])
async def test_every_screen_is_within_discords_limits_with_the_longest_names(club, quick_daily, code):
    locale = next(each.value for each in discord.Locale if code_for(each.value) == code)
    said = await toured(club, locale, ["*" * 32, "_" * 32, "|" * 32])  # Each character doubles when escaped.
    assert [text for text, most in said if len(text) > most] == []
