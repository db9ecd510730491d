"""What each of the club's posts should show, and the threads that its tables open in."""

import asyncio
from contextlib import suppress
from datetime import date, datetime

import discord

from bot.club import calendar, director, entries, finding
from bot.club.due import Due
from bot.store import Connection, clubs, daily, games, seeks, servers, tournaments
from bot.store.posts import Post
from bot.store.seeks import Seek
from bot.store.tournaments import Pairing, Tournament
from bot.tables.place import Place
from bot.tables.registry import Registry
from bot.tables.table import Table
from bot.ui import permissions
from bot.ui.delivery.budget import Urgency
from bot.ui.delivery.posts import Draft, Posts, draws
from bot.ui.delivery.transport import Transport
from bot.ui.screens.club import Doings, morning_screen, panel_screen, season_screen
from bot.ui.screens.finding import line_screen, match_screen, question_screen
from bot.ui.screens.standings import Field, podium_screen
from bot.ui.screens.tournament import absent_screen, post_screen
from bot.ui.text import plain
from bot.ui.words import Words
from bot.ui.words import club as club_words
from bot.ui.words import tournament as words

GONE = Draft(None)
THREAD_SECONDS = 6  # Discord rations new threads, and a hand matters more than one.


class Watcher:
    """Hears of each change to a table, and passes on those that matter to the club."""

    def __init__(self, due: Due, posts: Posts) -> None:
        self._due, self._posts = due, posts
        self._places: dict[int, Place] = {}  # of the games under way

    def notice(self, table: Table) -> None:
        if table.ending:
            self._places.pop(table.id, None)
            if table.format.organised:
                self._due.look()
        elif table.started and self._places.get(table.id) != table.place:
            self._places[table.id] = table.place
        else:
            return
        self._posts.refresh(table.place.guild_id)


class Threads:
    """Where no thread can be made, a table shares the channel, and is played by DM or from its post."""

    def __init__(self, transport: Transport, registry: Registry) -> None:
        self._transport, self._registry = transport, registry

    async def for_pairing(self, tournament: Tournament, pairing: Pairing) -> Place:
        plan, numbers = tournament.plan, {"round": pairing.round, "table": pairing.number}
        say = self._transport.languages.of_server(plan.guild_id)
        name = say(words.THREAD, name=plain(plan.name), tournament=tournament.id, **numbers)
        return await self._open(plan.guild_id, plan.channel_id, name)

    async def for_match(self, seek: Seek) -> Place:
        owner, taker = (plain(who.name.shown) for who in (seek.owner, seek.taker) if who)
        say = self._transport.languages.of_server(seek.guild_id)
        name = say(club_words.THREAD, owner=owner, taker=taker, number=seek.id)
        return await self._open(seek.guild_id, seek.channel_id, name)

    async def _open(self, guild_id: int, channel_id: int, name: str) -> Place:
        thread_id = None
        with suppress(TimeoutError):
            thread_id = await asyncio.wait_for(self._thread(channel_id, name), THREAD_SECONDS)
        return Place(thread_id or channel_id, guild_id, channel_id)

    async def _thread(self, channel_id: int, name: str) -> int | None:
        client = self._transport.client
        if not client.get_channel(channel_id):  # Just after a start, the servers have yet to arrive.
            await client.wait_until_ready()
        channel = client.get_channel(channel_id)
        if not isinstance(channel, discord.TextChannel) or not permissions.holds_threads(channel):
            return None
        me = channel.guild.me
        if not all(getattr(channel.permissions_for(me), needed) for needed in permissions.FOR_NEW_THREAD):
            return None
        for thread in channel.threads:  # A crash may have come between making one and using it.
            if (thread.name, thread.owner_id) == (name, me.id) and not self._registry.find(thread.id):
                return thread.id
        return (await self._transport.open_thread(channel, name, in_turn=False)).id


def _field(say: Words, db: Connection, post: Post, tournament_id: int) -> Field:
    return Field(say, entries.get(db, post.guild_id, tournament_id))


@draws(entries.POST)
def _tournament(say: Words, db: Connection, post: Post, now: datetime) -> Draft:
    field = _field(say, db, post, post.subject)
    closed = bool(field.tournament.closed)
    return Draft(post_screen(field), closed, Urgency.SOON, comes_back=not closed)


@draws(director.PODIUM)
def _podium(say: Words, db: Connection, post: Post, now: datetime) -> Draft:
    return Draft(podium_screen(_field(say, db, post, post.subject)), urgency=Urgency.SOON)


@draws(director.ABSENT)
def _absent(say: Words, db: Connection, post: Post, now: datetime) -> Draft:
    tournament_id, round_ = divmod(post.subject, director.ROUNDS_A_SUBJECT)
    return Draft(absent_screen(_field(say, db, post, tournament_id), round_), urgency=Urgency.NOW)


@draws(finding.LINE)
def _line(say: Words, db: Connection, post: Post, now: datetime) -> Draft:
    seek = seeks.get(db, post.guild_id, post.subject)
    return Draft(line_screen(say, seek), False, Urgency.SOON) if seek and not seek.taker else GONE


@draws(finding.QUESTION)
def _question(say: Words, db: Connection, post: Post, now: datetime) -> Draft:
    seek = seeks.get(db, post.guild_id, post.subject)
    return Draft(question_screen(say, seek), False, Urgency.NOW) if seek and not seek.agreed else GONE


@draws(finding.MATCH)
def _match(say: Words, db: Connection, post: Post, now: datetime) -> Draft:
    game = games.load(db, post.subject)
    users = [seat.user_id for seat in game.seats if seat.user_id and seat.user_id > 0] if game else []
    return Draft(match_screen(say, game.row, users), urgency=Urgency.NOW) if game and users else GONE


def panel(client: discord.Client, say: Words, db: Connection, post: Post, now: datetime) -> Draft:
    def may_name(channel_id: int) -> bool:
        return channel_id == post.channel_id or permissions.is_public(client, channel_id)

    server, club = post.guild_id, clubs.get(db, post.guild_id)
    if (club.panel, club.channel_id) != (post.subject, post.channel_id):
        return GONE
    places = clubs.under_way(db, server)
    upcoming = (entries.get(db, server, number) for number in tournaments.open_in(db, server))
    doings = Doings(
        waiting=[
            seek for seek in seeks.in_server(db, server) if not seek.taker and may_name(seek.channel_id)
        ],
        games=len(places),
        threads=[here for here, parent in places if here != parent == club.channel_id],
        tournament=next((each for each in upcoming if may_name(each.plan.channel_id)), None),
        season=servers.settings(db, server).season,
        best=calendar.top_three(db, server),
    )
    return Draft(panel_screen(say, doings), False, Urgency.LAST)


@draws(calendar.SEASON)
def _season(say: Words, db: Connection, post: Post, now: datetime) -> Draft:
    best = calendar.top_three(db, post.guild_id, post.subject)
    return Draft(season_screen(say, post.subject, best)) if best else GONE


@draws(calendar.DAILY)
def _morning(say: Words, db: Connection, post: Post, now: datetime) -> Draft:
    best = daily.podium(db, post.guild_id, date.fromordinal(post.subject))
    return Draft(morning_screen(say, best)) if best else GONE
