"""Files that release 1.3.0 wrote. Every later release is held to them."""

from datetime import UTC, date, datetime
from pathlib import Path

from bot.features.daily import store as daily_store
from bot.features.daily.rules import sit_down
from bot.features.deals.candidate import score
from bot.features.deals.rules import view_of
from bot.features.tournaments import duplicate
from bot.features.tournaments import store as tournaments_store
from bot.records.format import verify
from bot.store.people import Name
from bot.tables import archive, lobby
from tests.tables.test_format_2 import club, old, test_it_has_the_schema_of_a_new_database  # noqa: F401

# ruff: noqa: F811

FILES = Path(__file__).parent / "format_4"
DUMP = (FILES / "database.sql").read_text(encoding="utf-8")
GUILD, ANN, BOB, CAT, DAN, MOD = (1456074443980800000 + n for n in (4, 8, 9, 10, 11, 13))


async def test_its_lively_game_of_partners_goes_on_and_reaches_the_leaderboard(club):
    live = await club.registry.get(2)
    assert (live.move_number, live.view().scores, live.preferences[BOB].remarks) == (7, (10, 0), False)
    assert " ".join(live.view(BOB).hand) == "KS 4H 2H 4D 2D"
    await club.finish(live)
    assert not live.table.result.practice


async def test_its_lobby_of_partners_keeps_its_invitation_and_has_room(club):
    live = await club.registry.get(3)
    await live.arrange(DAN, lambda table, user: lobby.join(table, user, Name("Dan")))
    assert [(seat.user_id, seat.invited) for seat in live.table.seats[1:3]] == [(MOD, True), (DAN, False)]


async def test_its_daily_goes_on_at_the_servers_own_date(old, club, events, quick_daily):
    attempt = await old.write(sit_down, events.now(), BOB, Name("Bob"), GUILD)
    assert (attempt.set.day, attempt.lines[1]) == (date(2025, 12, 31), ("stand", "TC", "JC"))
    assert (await events.deals.move(attempt, attempt.move_number, view_of(attempt).legal[0])).lines[1][3:]
    assert [line.score for line in await old.read(daily_store.of_day, GUILD, attempt.set.day)] == [-24]
    assert await old.read(daily_store.wanting_reminders, GUILD) == [BOB]


async def test_its_duplicate_has_each_persons_own_order(club):
    now = datetime.fromtimestamp(club.time + 1, UTC)
    for user, scores in ((ANN, (5, -1, 10, -5, -5)), (CAT, (-5,))):
        attempt = await club.database.write(duplicate.sit_down, GUILD, 1, user, Name(""), now)
        played = (attempt.set.candidate(n).after(line) for n, line in enumerate(attempt.lines))
        assert tuple(map(score, played)) == scores


async def test_its_swiss_game_is_played_to_its_end(club):
    await club.finish(live := await club.registry.get(4))
    assert live.table.result.winners
    assert await club.database.read(tournaments_store.of_game, 4) == 2


async def test_its_lively_record_verifies_and_is_the_game_in_the_database(old):
    shown = "cd9d6568d1fc7f76793d09bbee0d62cbd7169e551773f2aa9d4b33b6ce8a69ab"
    assert verify((FILES / "record.json").read_bytes(), shown) == verify(
        (await archive.ended(old, 1)).record()
    )
