"""Each kind of screen, drawn by the functions that draw it in play, from a made-up game."""

from dataclasses import replace
from datetime import UTC, date, datetime
from random import Random

from bot.ai import choose
from bot.ai.advice import advise
from bot.ai.review import review
from bot.engine import Rules, View
from bot.engine.deal import Phase
from bot.engine.shuffle import SEED_BYTES, seed_hash
from bot.features.club import screens as club_screens
from bot.features.club import store as club_store
from bot.features.club.screens import Doings
from bot.features.club.store import Seek, Seeker
from bot.features.coach import hints
from bot.features.coach.screens import Subject, review_screen
from bot.features.daily import challenge_screens
from bot.features.daily import screens as daily_screens
from bot.features.daily.screens import morning_screen
from bot.features.daily.store import DailyLine
from bot.features.deals import attempts, sets
from bot.features.deals.rules import view_of
from bot.features.deals.screens import AttemptView, deal_screen, names_for
from bot.features.deals.sets import Chosen
from bot.features.history import screens as history_screens
from bot.features.history import store as history_store
from bot.features.play.screens import table as play_table
from bot.features.play.screens.games import games_screen
from bot.features.play.screens.hand import hand_screen
from bot.features.play.screens.lesson import lesson_screen, welcome_screen
from bot.features.play.screens.more import leaving_screen, more_screen
from bot.features.play.screens.rules import rules_screen
from bot.features.play.screens.table import table_screen
from bot.features.ranking import store as ranking_store
from bot.features.ranking.screens import board_screen, stats_screen
from bot.features.settings import screens as settings_screens
from bot.features.tournaments import entries
from bot.features.tournaments import store as tournaments_store
from bot.features.tournaments.screens import organising, standings, tournament
from bot.features.tournaments.screens.standings import TournamentView
from bot.features.tournaments.store import Decision, Plan
from bot.sentences import Sentence
from bot.store import Connection, servers
from bot.store.database import Database
from bot.store.people import Name, Preferences
from bot.store.servers import Club
from bot.tables import archive, play, saving
from bot.tables.place import Place
from bot.tables.state import State
from bot.tables.table import Author, Seat, Table
from bot.ui.names import Names
from bot.ui.screen import OnePerson, Screen
from bot.ui.words import ENGLISH

SEED = bytes(SEED_BYTES)
NOBODY = 1  # No account has this id.
say = ENGLISH


async def samples(database: Database, place: Place, me: int, now: float) -> dict[str, Screen]:
    """By name. `database` is an empty one, and `me` the bot, which is the only one whom they mention."""
    seats = (Seat(NOBODY, "Ada"), Seat(me, "Bo", invited=True))
    table = Table(place=place, host_id=NOBODY, rules=Rules(target=31), seats=seats, seed_hash=seed_hash(SEED))
    state = await database.write(saving.create, play.reset_deadline(State(table, SEED), now), now, None)
    screens = {
        "lobby": table_screen(say, state.table, None),
        "invitation": play_table.invitation(say, state.table),
    }

    state = state.with_table(replace(state.table, seats=(seats[0], Seat(me, "Bo")), started=True))
    rng, phases = Random(0), set[Phase]()
    while not state.table.ending:
        seat = state.game.deal.turn
        view = state.game.view(seat)
        if view.phase not in phases and (view.phase is not Phase.PLAY or view.trick.plays):
            phases.add(view.phase)
            screens |= _in_play(play.reset_deadline(state, now), seat, view)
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
        screens["hint"] = hints.hint_screen(say, view, advise(view, Random(0)))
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
        "replay": history_screens.replay_screen(say, table, game.frames(), 2),
        "record": history_screens.record_screen(say, table, game.record()),
        "checked record": history_screens.verdict_screen(say, table, game.record()),
    }


async def _pages(database: Database, table: Table) -> dict[str, Screen]:
    read, guild_id = database.read, table.place.guild_id
    figures = await read(ranking_store.player_stats, guild_id, NOBODY, NOBODY)
    return {
        "leaderboard": board_screen(say, await read(ranking_store.leaderboard, guild_id, NOBODY)),
        "stats": stats_screen(say, figures, NOBODY, Name("Ada"), True, True),
        "history": history_screens.history_screen(
            say, await read(history_store.of_player, guild_id, NOBODY), "mine", 0
        ),
        "rules": rules_screen(say, table.rules, Sentence("{rules} at this table")),
        "welcome": welcome_screen(say),
        "lesson": lesson_screen(say, []),
        "preferences": settings_screens.preferences_screen(say, Preferences()),
        "privacy": settings_screens.privacy_screen(say),
        "settings": settings_screens.settings_screen(
            say, await read(servers.settings, guild_id), datetime.now(UTC)
        ),
    }


def _daily(db: Connection, now: float) -> dict[str, Screen]:
    sets.add(db, SEED, [Chosen(number, (), 0) for number in range(5)])
    deals = sets.use_spare(db, date.fromtimestamp(now), now)
    attempt = attempts.begin(db, deals, NOBODY) if deals else None
    assert attempt is not None
    names = names_for(say, NOBODY, Name("Ada"))
    sitting = AttemptView(attempt, view_of(attempt), names, daily_screens.title(say, attempt.set), now)
    return {
        "daily deal": deal_screen(sitting, True).open_for(OnePerson(NOBODY)),
        "choice of whom to challenge": challenge_screens.whom_screen(say),
    }


def _club(db: Connection, table: Table, me: int, now: float) -> dict[str, Screen]:
    guild_id, channel_id, ada = table.place.guild_id, table.place.channel_id, Seeker(NOBODY, Name("Ada"))
    plan = Plan(guild_id, channel_id, "Cup", table.rules, now, 1, 25, None)
    number = entries.create(db, guild_id, plan)
    entries.join(db, guild_id, number, *ada)
    entering = entries.get(db, guild_id, number)
    tournaments_store.change(db, number, length=1)
    pairing = tournaments_store.add_pairing(db, number, 1, 1, entering.active[-1], entering.active[0])
    tournaments_store.settle(db, pairing, Decision.FIRST, 5, now)
    field = TournamentView(say, entries.get(db, guild_id, number))
    seek = Seek(1, guild_id, channel_id, table.clock, now, now, None, False, Seeker(me, Name("Bo")), ada)
    doings = Doings(
        [(seek, True)],
        1,
        [channel_id],
        [tournament.where_it_stands(say, entering)],
        1,
        club_store.podium(db, guild_id),
    )
    return {
        "club's panel": club_screens.panel_screen(say, doings),
        "club's settings": club_screens.club_settings_screen(
            say, Club(guild_id, channel_id), "UTC", "points"
        ),
        "daily's podium": morning_screen(say, [DailyLine(1, *ada, 7)]),
        "call for an opponent": club_screens.line_screen(say, seek),
        "question before a match": club_screens.question_screen(say, seek),
        "tournament's post": tournament.post_screen(TournamentView(say, entering)),
        "tournament's round": tournament.own_screen(field, NOBODY, True),
        "tournament's menus": organising.manage_screen(field, 0),
        "tournament's podium": standings.podium_screen(field),
    }
