"""Readers of other languages, and a tour of the bot that needs to read no label."""

import tomllib
from functools import cache
from pathlib import Path

from babel.messages import Catalog
from babel.messages.extract import extract_from_dir
from babel.messages.frontend import parse_keywords

from tests.support.club import controls, parts
from tests.support.daily import offered

# Pressing these would cut the tour short, so it presses them itself where it wants to.
FINAL = {"leave", "cancel", "start", "computer", "remove", "resign", "abort", "claim", "rematch", "practice"}
FINAL |= {"friend", "erase-confirmed", "language", "set-language", "prefer", "set-club", "move", "daily-move"}
FINAL |= {"withdraw", "call-off", "start-now", "more-pause", "challenge-whom", "void", "edit", "close-now"}
FINAL |= {"remove-entrant", "rule-result", "start-confirmed", "call-off-confirmed", "close-confirmed"}

ROOT = Path(__file__).parents[2]
MAPPINGS = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["tool"]["babel"]["mappings"]
KEYWORDS = parse_keywords(MAPPINGS[1]["keywords"])


@cache
def template():
    """Every sentence in the source, as `make catalogues` finds them."""
    methods = [(MAPPINGS[0]["pattern"], "ignore"), *((each, "python") for each in MAPPINGS[1]["pattern"])]
    found = Catalog()
    for _, _, sentence, *_ in extract_from_dir(ROOT, methods, keywords=KEYWORDS):
        found.add(sentence)
    return found


def set_locales(club, locales):
    """By member. SimCord gives every interaction `en-US`. Later changes to `locales` count."""
    emit = club.backend.emit

    def with_locale(event, payload, *rest, **options):
        if event == "INTERACTION_CREATE":
            user_id = int(payload.get("member", payload)["user"]["id"])
            payload["locale"] = next((locales[m] for m in locales if m.id == user_id), "en-US")
        return emit(event, payload, *rest, **options)

    club.backend.emit = with_locale


async def set_server_locale(club, locale):
    club.backend.edit_guild(club.guild.id, {"preferred_locale": locale})
    await club.settle()


def wording(message):
    """Each piece of text in a message, with the most that Discord allows there."""
    yield message.content or "", 2000
    yield "".join(part.get("content", "") + "\n" * ("content" in part) for part in parts(message)), 4000
    for part in parts(message):
        yield part.get("label", ""), 80
        yield part.get("placeholder", ""), 150
        yield from (
            (o.get(key) or "", 100) for o in part.get("options", ()) for key in ("label", "description")
        )
        yield from ((item["description"], 1024) for item in part.get("items", ()))


class Tour:
    """Uses the commands, presses each kind of control that appears, and keeps all that is said."""

    def __init__(self, club):
        self.club, self.said, self.pressed = club, set(), set()

    def messages(self):
        found = (message for channel in self.club.backend.messages.values() for message in channel.values())
        return [message for message in found if message.components or message.content]

    def look(self):
        self.said.update(
            piece for message in self.messages() if message.components for piece in wording(message)
        )
        sent = (request.json or {} for request in self.club.env.http_requests if request.method == "POST")
        self.said.update((body["content"], 2000) for body in sent if body.get("content"))

    def shown(self, member):
        for message in reversed(self.messages()):
            channel = self.club.backend.channels[message.channel_id]
            if message.visible_to(member.id) and (channel.guild_id or member.id in channel.recipient_ids):
                usable = ((key, part) for key, part in controls(message).items() if not part.get("disabled"))
                yield from ((key.split(":")[1], message, part) for key, part in usable)

    async def press(self, member, name):
        _, message, part = next(each for each in self.shown(member) if each[0] == name)
        values = [option["value"] for option in part["options"][:1]] if "options" in part else None
        self.pressed.add(name)
        result = await self.club.click(member, message, part["custom_id"], values)
        self.look()
        return result

    async def explore(self, member):
        while name := next((n for n, _, _ in self.shown(member) if n not in self.pressed | FINAL), None):
            await self.press(member, name)

    async def use(self, member, *names, **options):
        for name in names:
            await self.club.slash(member, name, **options)
            self.look()

    async def run(self, host, guest, mod):
        club, use, press, explore = self.club, self.use, self.press, self.explore
        await use(mod, "fives-admin club", "fives-admin settings")
        await use(host, "new", opponent=guest, target=11)
        await press(guest, "join")
        if not club.live().table.started:
            await press(host, "start")
        await use(guest, "hint", "give", "new", "games")
        await use(guest, "play", card="10p")
        await club.slash_in_dm(club.to_move(), "stand")
        await press(host, "more")
        await press(host, "quit")
        while club.live():
            await club.move("stand" if club.live().view().phase == "stand_or_beg" else None)
            self.look()
        await use(host, "rules", "preferences", "privacy", "leaderboard", "stats", "history", "record")
        self.pressed |= {"review", "daily", "daily-review"}  # These think for seconds.
        await explore(host)
        await use(mod, "fives-admin season")
        await use(mod, "fives-admin tournament", computers=1, target=11)
        for member in (host, guest):
            await press(member, "enter")
        await press(mod, "start-now")
        await press(mod, "start-confirmed")
        await explore(mod)
        await press(mod, "rule-result")
        await use(mod, "fives-admin void", game=1)
        await press(mod, "void")
        await press(host, "erase-confirmed")
        await use(guest, "history", "leaderboard")
        await club.players.prefer(guest.id, pictures=False, auto_play=True)  # Both save time.
        await self.play_deals(guest, club.answer(await club.slash(guest, "daily")))
        await explore(guest)
        await use(mod, "fives-admin tournament", format="duplicate", deals=5, computers=2, weekly=True)
        deal = club.answer(await press(guest, "play-deals"))
        await self.play_deals(guest, deal)
        await use(guest, "tournament", "games")
        await use(mod, "fives-admin exclude", player=host)
        await press(mod, "close-now")
        await press(mod, "close-confirmed")
        self.pressed -= {"standings", "daily-deals"}
        await explore(guest)

    async def play_deals(self, member, deal):
        while keys := offered(deal) or [key for key in controls(deal) if key.startswith("af:daily-next")]:
            self.look()
            await self.club.click(member, deal, keys[0])
