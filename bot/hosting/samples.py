"""Each kind of screen, drawn by the functions that draw it in play, from a made-up game."""

from dataclasses import replace
from datetime import UTC, date, datetime
from random import Random

from bot.ai import choose
from bot.ai.advice import advise
from bot.ai.review import review
from bot.club import entries
from bot.club.daily.deals import view_of
from bot.engine import Rules, View
from bot.engine.deal import Phase
from bot.engine.shuffle import SEED_BYTES, seed_hash
from bot.sentences import Sentence
from bot.store import Connection, attempts, boards, deal_sets, history, seasons, servers, stats, tournaments
from bot.store.clubs import Club
from bot.store.daily import DailyLine
from bot.store.database import Database
from bot.store.people import Name, Preferences
from bot.store.seeks import Seek, Seeker
from bot.tables import archive, play, saving
from bot.tables.place import Place
from bot.tables.state import State
from bot.tables.table import Author, Seat, Table
from bot.ui.layout.audience import OnePerson
from bot.ui.layout.screen import Screen
from bot.ui.screens import (
    advice,
    calls,
    challenge,
    club,
    daily,
    finding,
    moderating,
    organising,
    past,
    personal,
    standings,
    tournament,
)
from bot.ui.screens.boards import board_screen, stats_screen
from bot.ui.screens.deals import Sitting, deal_screen, names_for
from bot.ui.screens.games import games_screen
from bot.ui.screens.hand import hand_screen
from bot.ui.screens.leaving import leaving_screen
from bot.ui.screens.lesson import lesson_screen
from bot.ui.screens.more import more_screen
from bot.ui.screens.names import Names
from bot.ui.screens.review import Subject, review_screen
from bot.ui.screens.rules import rules_screen
from bot.ui.screens.table import table_screen
from bot.ui.screens.welcome import welcome_screen
from bot.ui.words import ENGLISH

SEED = bytes(SEED_BYTES)
NOBODY = 1  # No account has this id.
say = ENGLISH


async def samples(database: Database, place: Place, me: int, now: float) -> dict[str, Screen]:
    """By name. `database` is an empty one, and `me` the bot, which is the only one whom they mention."""
    seats = (Seat(NOBODY, "Ada"), Seat(me, "Bo", invited=True))
    table = Table(place=place, host_id=NOBODY, rules=Rules(target=31), seats=seats, seed_hash=seed_hash(SEED))
    state = await database.write(saving.create, play.wind(State(table, SEED), now), now, None)
    screens = {
        "lobby": table_screen(say, state.table, None),
        "invitation": calls.invitation(say, state.table),
    }

    state = state.with_table(replace(state.table, seats=(seats[0], Seat(me, "Bo")), started=True))
    rng, phases = Random(0), set[Phase]()
    while not state.table.ending:
        seat = state.game.deal.turn
        view = state.game.view(seat)
        if view.phase not in phases and (view.phase is not Phase.PLAY or view.trick.plays):
            phases.add(view.phase)
            screens |= _in_play(play.wind(state, now), seat, view)
        state = play.move(state, now, seat, Author.PERSON, [choose(view, "normal", rng)])
    state = await database.write(saving.save, state, now, table)
    screens |= await _afterwards(database, state)
    screens |= await _pages(database, state.table) | await database.write(_daily, now)
    return screens | await database.write(_club, state.table, me, now)


def _hand(state: State, seat: int) -> Screen:
    owner = OnePerson(state.table.people[seat])
    return hand_screen(say, state.table, state.game.view(seat), True).open_for(owner)


def _in_play(state: State, seat: int, view: View) -> dict[str, Screen]:
    screens = {f"hand ({view.phase.name.lower()})": _hand(state, seat)}
    if view.phase is Phase.PLAY:
        screens["table"] = table_screen(say, state.table, state.game.view(None))
        screens["hint"] = advice.hint_screen(say, view, advise(view, Random(0)))
        screens["question before leaving"] = leaving_screen(say, state.table, seat)
        screens["More menu"] = more_screen(say, state.table, view, Preferences(), True)
        screens["list of games"] = games_screen(say, [(state.table, seat)], [], [], NOBODY)
    return screens


async def _afterwards(database: Database, state: State) -> dict[str, Screen]:
    table, game = state.table, await archive.ended(database, state.table.id)
    judged = review(game.decisions(0)[:3], Random(0))
    return {
        "final table": table_screen(say, table, state.game.view(None)),
        "final hand": _hand(state, 0),
        "review": review_screen(
            Subject(
                "game", table.id, say("Review of game {game}", game=table.id), Names(say, table.seats, 0)
            ),
            judged,
        ),
        "replay": past.replay_screen(say, table, game.frames(), 2),
        "record": past.record_screen(say, table, game.record()),
        "checked record": past.verdict_screen(say, table, game.record()),
    }


async def _pages(database: Database, table: Table) -> dict[str, Screen]:
    read, guild_id = database.read, table.place.guild_id
    figures = await read(stats.stats, guild_id, NOBODY, NOBODY)
    return {
        "leaderboard": board_screen(say, await read(boards.board, guild_id, NOBODY)),
        "stats": stats_screen(say, figures, NOBODY, Name("Ada"), True, True, None),
        "history": past.history_screen(say, await read(history.of_player, guild_id, NOBODY), "mine", 0),
        "rules": rules_screen(say, table.rules, Sentence("{rules} at this table")),
        "welcome": welcome_screen(say),
        "lesson": lesson_screen(say, []),
        "preferences": personal.preferences_screen(say, Preferences()),
        "privacy": personal.privacy_screen(say),
        "settings": moderating.settings_screen(
            say, await read(servers.settings, guild_id), datetime.now(UTC)
        ),
    }


def _daily(db: Connection, now: float) -> dict[str, Screen]:
    deal_sets.add(db, SEED, [deal_sets.Chosen(number, (), 0) for number in range(5)])
    deals = deal_sets.use_spare(db, date.fromtimestamp(now), now)
    attempt = attempts.begin(db, deals, NOBODY) if deals else None
    assert attempt is not None
    names = names_for(say, NOBODY, Name("Ada"))
    sitting = Sitting(attempt, view_of(attempt), names, daily.title(say, attempt.set), now)
    return {
        "daily deal": deal_screen(sitting, True).open_for(OnePerson(NOBODY)),
        "choice of whom to challenge": challenge.whom_screen(say),
    }


def _club(db: Connection, table: Table, me: int, now: float) -> dict[str, Screen]:
    guild_id, channel_id, ada = table.place.guild_id, table.place.channel_id, Seeker(NOBODY, Name("Ada"))
    plan = tournaments.Plan(guild_id, channel_id, "Cup", table.rules, now, 1, 25, None)
    number = entries.create(db, guild_id, plan)
    entries.join(db, guild_id, number, *ada)
    entering = entries.get(db, guild_id, number)
    tournaments.change(db, number, length=1)
    pairing = tournaments.add_pairing(db, number, 1, 1, entering.active[-1], entering.active[0])
    tournaments.settle(db, pairing, tournaments.Decision.FIRST, 5, now)
    field = standings.Field(say, entries.get(db, guild_id, number))
    seek = Seek(1, guild_id, channel_id, table.clock, now, now, None, False, Seeker(me, Name("Bo")), ada)
    doings = club.Doings([(seek, True)], 1, [channel_id], entering, 1, seasons.podium(db, guild_id))
    return {
        "club's panel": club.panel_screen(say, doings),
        "club's settings": club.club_settings_screen(say, Club(guild_id, channel_id), "UTC", "points"),
        "daily's podium": club.morning_screen(say, [DailyLine(1, *ada, 7)]),
        "call for an opponent": finding.line_screen(say, seek),
        "question before a match": finding.question_screen(say, seek),
        "tournament's post": tournament.post_screen(standings.Field(say, entering)),
        "tournament's round": tournament.own_screen(field, NOBODY, True),
        "tournament's menus": organising.manage_screen(field, 0),
        "tournament's podium": standings.podium_screen(field),
    }
