"""A simulated server with the real bot in it, and players who know only what its messages show."""

import asyncio
import logging
import random
import re
import sqlite3
from contextlib import closing
from datetime import UTC, datetime

import discord
from simcord.backend.models import Overwrite

from bot.client import create_bot
from bot.engine import Card
from bot.features.deals import attempts
from bot.features.deals.candidate import PLAYER
from bot.ui.screen import FIRST_MARK
from tests.support import simulated

CARD = re.compile(r"(10|[2-9JQKA])([♠♥♦♣])")
EPHEMERAL, SILENT = 64, 4096
IN_AN_ATTEMPT = ("af:daily-move:", "af:daily-next:", "af:daily-review:")


def parts(message):
    def walk(items):
        for item in items:
            found.append(item)
            if "components" in item:
                walk(item["components"])

    found = []
    walk(message.components)
    return found


def text(message):
    texts = [message.content, *(part.get("content") for part in parts(message))]
    return "\n".join(filter(None, texts)).replace("\ufe0e", "")


def seen(message):
    """Its text, and what its picture says."""
    alts = (item["description"] for part in parts(message) for item in part.get("items", ()))
    return "\n".join([text(message), *alts])


def move_shown(message):
    """The game and the move number that a live table or a hand shows."""
    for key in controls(message):
        _, name, *fields = key.split(":")
        if name == "move":
            return int(fields[0]), int(fields[1])
        if name == "open" and not message.content and message.components[0]["id"] >= FIRST_MARK:
            return int(fields[0]), message.components[0]["id"] - FIRST_MARK
    return None


def controls(message):
    return {part["custom_id"]: part for part in parts(message) if "custom_id" in part}


def button(message, label):
    found = [key for key, part in controls(message).items() if part.get("label", "").startswith(label)]
    assert found, f"no {label} button in: {text(message)}"
    return found[0]


def menu(message, name):
    return next(key for key in controls(message) if key.split(":")[1] == name)


def moves(message):
    """The enabled move buttons, by their move."""
    enabled = (key for key, part in controls(message).items() if not part.get("disabled"))
    return {key.rsplit(":", 1)[1]: key for key in enabled if key.startswith("af:move:")}


def has_picture(message):
    return any(part["type"] == 12 for part in parts(message))


def cards_in(message):
    words = " ".join(
        str(part.get(key, "")) for part in parts(message) for key in ("content", "label", "options")
    )
    found = {Card(rank.replace("10", "T") + "SHDC"["♠♥♦♣".index(suit)]) for rank, suit in CARD.findall(words)}
    for rank, suit in re.findall(r"(\w+) of (spades|hearts|diamonds|clubs)", seen(message)):
        found.add(Card(rank.replace("10", "T")[0].upper() + suit[0].upper()))
    return found | {key[-2:] for key in controls(message) if key.startswith("af:move:") and key[-3] == ":"}


def known_to(view):
    last = view.last_hand
    tricks = (view.trick, *view.tricks, *(last.tricks[-2:] if last else ()))
    played = {card for trick in tricks for card in trick.cards}
    return {*view.hand, *view.turned, *played, *(award.card for award in (last.awards if last else ()))}


class Complaints(logging.Handler):
    def __init__(self):
        super().__init__()
        self.errors, self.lines, self.expected = [], [], None

    def emit(self, record):
        self.lines.append(self.format(record))
        if record.levelno >= logging.ERROR and not (self.expected and self.expected in self.lines[-1]):
            self.errors.append(self.lines[-1])


class Club:
    def __init__(self, env, settings, log):
        self.env, self.backend, self.settings, self.log = env, env.backend, settings, log
        self.rng = random.Random(5)
        self.members, self.may_go_unanswered, self._audited = {}, set(), {}
        self.guild = env.create_guild("Club")
        self.channel = self.guild.create_text_channel("cards")
        self.ann, self.bob, self.cat, self.dan = (self.member(n) for n in ("Ann", "Bob", "Cat", "Dan"))
        powers = discord.Permissions(manage_guild=True, manage_messages=True)
        self.mod = self.member("Mod", roles=[self.guild.create_role("Moderators", permissions=powers)])

    def member(self, name, **details):
        member = self.guild.add_member(self.env.create_user(name), **details)
        self.members[member.id] = member
        return member

    @property
    def registry(self):
        return self.env.bot.app.registry

    @property
    def players(self):
        return self.env.bot.app.players

    def live(self, channel=None):
        game = self.registry.directory.owner((channel or self.channel).id)
        assert game not in self.registry._resting, "it is resting: call `wake` first"
        return self.registry.tables.get(game)

    async def wake(self):
        """Bring every resting game into memory, as a click on it would."""
        resting = [*self.registry._resting]
        simulated.as_the_bot(self.env, lambda: asyncio.ensure_future(self.registry._awake(resting)))
        await self.settle()

    def sql(self, query, *values):
        with closing(sqlite3.connect(self.settings.database)) as db, db:
            return db.execute(query, values).fetchall()

    def messages(self, channel=None):
        return list(self.backend.messages.get((channel or self.channel).id, {}).values())

    def public(self, channel=None):
        mine = (m for m in self.messages(channel) if m.author_id == self.env.bot.user.id)
        return [message for message in mine if not message.flags & EPHEMERAL]

    def table(self, channel=None):
        return [
            message
            for message in self.public(channel)
            if re.search(r"-# (Game|Partida) ", text(message)) or move_shown(message)
        ][-1]

    def dms(self, member):
        return [m for m in self.messages(member.user.dm_channel) if not m.flags & EPHEMERAL]

    def privately(self, member, channel=None):
        return [m for m in self.messages(channel) if m.flags & EPHEMERAL and m.visible_to(member.id)]

    def pings(self, member):
        return [message for message in self.public() if member.id in message.ping_user_ids]

    def answer(self, result):
        """The message that an interaction last made or redrew."""
        record = result._interaction
        message_id = (record.followup_ids or [record.message_id or record.source_message_id])[-1]
        return self.backend.messages[record.channel_id][message_id]

    def said(self, result):
        """The text of an answer that must be private."""
        message = self.answer(result)
        assert message.flags & EPHEMERAL, text(message)
        return text(message)

    async def slash(self, member, name, /, channel=None, **options):
        name = name if name.startswith("fives") else f"fives {name}"
        result = await member.slash(channel or self.channel, name, **options)
        self.audit()
        return result

    async def slash_in_dm(self, member, name, **options):
        result = await member.user.slash(f"fives {name}", **options)
        self.audit()
        return result

    async def click(self, member, message, target, values=None):
        """`target` is a custom id, or how a button's label begins."""
        custom_id = target if target.startswith("af:") else button(message, target)
        result = simulated.raw_click(self.env, member, message, custom_id, values)
        await self.settle()
        return result

    async def options(self, member, lobby=None):
        """The private screen that the lobby's Options gives this member."""
        return self.answer(await self.click(member, lobby or self.table(), "Options"))

    async def option(self, member, target, values=None, lobby=None):
        """Press a button under Options or, with `values`, choose from the menu of that name."""
        options = await self.options(member, lobby)
        return await self.click(member, options, target if values is None else menu(options, target), values)

    async def pick(self, member, message, custom_id, person):
        """Choose from a menu of people, in the club's channel."""
        (shown,) = (m for m in self.channel.history(viewer=member) if m.id == message.id)
        result = await member.select(shown, [person], custom_id=custom_id)
        await self.settle()
        return result

    async def settle(self):
        await self.env.settle()
        self.audit()

    async def wait(self, seconds):
        await self.env.advance_time(seconds)
        await self.settle()

    async def restart(self, down_for=0, meanwhile=None, wake=True):
        await simulated.close_bot(self.env)
        if down_for:
            await self.env.advance_time(down_for)
        if meanwhile:
            meanwhile()
        await self.env.restart_bot(create_bot(self.settings))
        await (self.wake() if wake else self.settle())

    def seconds_until(self, *moment):
        """`moment` is a year, a month, a day and so on, in UTC. The clock starts with the year 2026."""
        return (datetime(*moment, tzinfo=UTC) - self.env.now()).total_seconds()

    async def crash(self, wake=True):
        """Start another bot on the same database, with no chance for the old one to tidy up."""
        old = self.env.bot
        await self.env.restart_bot(create_bot(self.settings))
        await old.app.registry.thinker.close()
        for worker in old.app.scheduler.workers:
            await worker.close()
        await old.app.database.close()
        await (self.wake() if wake else self.settle())

    async def join(self, guild):
        """SimCord gives the bot a server as if it had always been there."""
        await self.settle()
        bot = self.env.bot
        simulated.as_the_bot(self.env, lambda: bot.dispatch("guild_join", bot.get_guild(guild.id)))
        await self.settle()

    async def start(self, *players, channel=None, **options):
        host, *others = players = players or (self.ann, self.bob)
        await self.slash(host, "new", channel, **{"target": 11, **options})
        for player in others:
            await self.click(player, self.table(channel), "Join")
        if not self.live(channel).table.started:
            await self.click(host, self.table(channel), "Start")
        return self.live(channel)

    async def start_without_tokens(self):
        await self.start()
        await self.restart()
        return self.live()

    def table_is_current(self, channel=None):
        live = self.live(channel)
        return move_shown(self.table(channel)) == (live.table.id, live.move_number)

    def to_move(self, channel=None):
        live = self.live(channel)
        return self.members[live.table.seats[live.turn].user_id]

    def waiting(self):
        return self.bob if self.to_move() is self.ann else self.ann

    def hand(self, member, channel=None):
        """The DM that holds this member's cards in this channel's game."""
        game = f":{self.live(channel).table.id}:"
        return [m for m in self.dms(member) if any(game in key for key in controls(m))][-1]

    async def move(self, choice=None, channel=None):
        """Whoever is to move presses a button in their DM."""
        player = self.to_move(channel)
        hand = self.hand(player, channel)
        offered = moves(hand)
        assert offered, text(hand)
        return await self.click(player, hand, offered[choice or self.rng.choice(sorted(offered))])

    async def finish(self, channel=None):
        live = self.live(channel)
        while self.live(channel):
            await self.move("stand" if live.view().phase == "stand_or_beg" else None, channel)
        assert self.sql("SELECT count(*) FROM results WHERE game_id = ?", live.table.id) == [(1,)]
        return live.table

    async def leave(self, member, channel=None):
        """Resign or abort, whichever is offered."""
        question = self.answer(await self.slash(member, "resign", channel))
        return await self.click(member, question, button(question, ("Resign", "Abort")))

    async def erase(self, member):
        question = self.answer(await self.slash(member, "privacy"))
        for label in ("Erase me", "Erase me for good"):
            await self.click(member, question, label)

    def thread(self, name="side"):
        """A public thread in the club's channel, made by a moderator."""
        self.backend.create_thread(self.channel.id, name, self.mod.id)
        return self.channel.threads[-1]

    def deny(self, member=None, **permissions):
        """Take these from a member, or else from the bot, in the club's channel."""
        denied = Overwrite(
            (member or self.env.bot.user).id, type=1, allow=0, deny=discord.Permissions(**permissions).value
        )
        self.backend.set_overwrite(self.channel.id, denied)

    def close_dms(self, member):
        path = f"/channels/{member.user.dm_channel.id}/messages*"
        self.env.inject_error("*", path, status=403, code=50007, times=None)

    def audit(self):
        """No error is logged, every interaction is answered, and nobody is shown another's secret."""
        assert not self.log.errors, "\n".join(self.log.errors)
        for record in self.backend.interactions.values():
            assert record.responded or record.id in self.may_go_unanswered, record
            assert not record.loading, record
        for live in self.registry.tables.values():
            self._audit_secrets(live)
        self._audit_deals()

    def _audit_deals(self):
        """Judge each new screen of the daily or of a challenge."""
        everything = [message for channel in self.backend.messages.values() for message in channel.values()]
        for message in everything:
            if self._audited.get(message.id) != message.components:
                self._audited[message.id] = message.components
                if keys := [
                    key for key in controls(message) if key.startswith(("af:daily-", "af:challenge"))
                ]:
                    self._audit_attempt(message, keys)
                    said = "".join([*map(text, everything), *self.log.lines])
                    for (secret,) in self.sql("SELECT secret FROM deal_sets WHERE NOT closed"):
                        assert not secret or secret.hex() not in said

    def _audit_attempt(self, message, keys):
        """An attempt's screen is its owner's alone, and shows no card that they have not seen."""
        channel = self.backend.channels[message.channel_id]
        public = channel.guild_id and not message.flags & EPHEMERAL
        if public and cards_in(message):  # Only the daily's post has any, and they are of a closed day.
            (compared,) = (key.split(":")[2] for key in keys if key.startswith("af:daily-lines:"))
            assert self.sql("SELECT closed FROM deal_sets WHERE id = ?", compared) == [(1,)], text(message)
        if not (own := [key for key in keys if key.startswith(IN_AN_ATTEMPT)]):
            return
        number, *move = own[0].split(":")[2:]
        with closing(sqlite3.connect(self.settings.database)) as db:
            db.row_factory = sqlite3.Row
            attempt = attempts.find(db, int(number))
        if attempt and attempt.set.closed and not move:
            return  # Its deals may be shown now.
        if attempt and (int(move[0]) == attempt.move_number if move else attempt.between_deals):
            readers = [user for user in self.members if message.visible_to(user)]
            assert (readers if channel.guild_id else channel.recipient_ids) == [attempt.user_id]
            game = attempt.set.candidate(len(attempt.lines) - 1).after(attempt.lines[-1])
            assert cards_in(message) <= known_to(game.view(PLAYER)), text(message)

    def _audit_secrets(self, live):
        table, seed = live.table, live._state.seed.hex()
        assert seed not in "".join(self.log.lines)
        for channel_id, messages in self.backend.messages.items():
            channel = self.backend.channels.get(channel_id)
            for message in messages.values() if channel else ():
                if self._audited.get((table.id, message.id)) == message.components:
                    continue
                self._audited[table.id, message.id] = message.components
                assert seed not in text(message)
                # Each position's messages are judged as they appear. Its number is in their buttons.
                if move_shown(message) == (table.id, live.move_number):
                    readers = [user for user in table.people if message.visible_to(user)]
                    if not channel.guild_id:
                        readers = [user for user in readers if user in channel.recipient_ids]
                    public = channel.guild_id and not message.flags & EPHEMERAL
                    assert public or len(readers) == 1
                    assert cards_in(message) <= known_to(live.view(None if public else readers[0])), text(
                        message
                    )
