"""What is done in one server reads nothing of the other servers' clubs."""

import pytest

from bot.store import database
from tests.support.daily import challenge, finish_daily, open_daily
from tests.support.tournaments import announce, post, start_now
from tests.support.work import Work

OTHERS = 500
MARK = "77700"  # begins the id of each other server
# Every other server has a panel, a tournament, an offer and a challenge. `id` is the server, and all in it.
CLUBS = (
    "clubs SELECT id, id, 1, 1, NULL, NULL, 0, NULL",
    "posts (kind, guild_id, subject, channel_id) SELECT 'panel', id, 1, id",
    "tournaments (guild_id, channel_id, name, rules, starts_at, computers) SELECT id, id, '', '{}', 9e9, 0",
    "seeks SELECT NULL, id, id, 'slow', 0, 9e9, NULL, 0, id, '', '', NULL, NULL, NULL",
    "deal_sets (id, secret, deals, par, ends_at) SELECT id, '', '[]', 0, 9e9",
    "challenges (set_id, guild_id, channel_id, from_id, to_id) SELECT id, id, id, id, id",
    "set_players SELECT id, id, id, '', ''",
    "attempts (set_id, user_id) SELECT id, id",
)


@pytest.fixture
async def among_others(club, quick_daily, monkeypatch):
    """Fills the database with other servers' clubs, and gives the work that the bot does from then on."""
    monkeypatch.setattr(database, "SWEEP_LIVE_BYTES", 0)  # A file this full is rewritten only at a shutdown.
    last = await finish_daily(club, club.ann)
    await challenge(club, club.ann, club.cat, last)
    await club.slash(club.mod, "fives-admin club")
    await club.slash(club.ann, "find")
    await announce(club, club.ann, club.cat)
    first = int(MARK) * 10**4
    others = f"WITH others (id) AS (SELECT {first} UNION SELECT id + 1 FROM others LIMIT {OTHERS})"
    for rows in CLUBS:
        club.sql(f"{others} INSERT INTO {rows} FROM others")
    work, store = Work(), club.env.bot.app.database
    await store.read(work.watch)
    await store.write(work.watch)
    return work


def of_others(work):
    """The statements that scanned the other servers' rows, or asked about one of those servers."""
    assert work.statements
    return {
        statement
        for statement, turns in work.statements
        if turns >= OTHERS or f"guild_id = {MARK}" in statement
    }


async def test_the_daily_and_a_typed_move_in_it_read_no_other_club(club, among_others):
    await open_daily(club, club.bob)
    for command in ("stand", "games"):
        await club.slash(club.bob, command)
    await open_daily(club, club.ann)
    assert of_others(among_others) == set()


async def test_a_change_to_a_tournament_reads_no_other_club(club, among_others):
    await club.click(club.bob, post(club), "Join")
    await start_now(club)
    assert of_others(among_others) == set()


async def test_an_erasure_reads_no_other_club(club, among_others):
    await club.erase(club.ann)
    assert of_others(among_others) == set()
