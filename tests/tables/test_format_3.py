"""Files that release 1.2.0 wrote. Every later release is held to them."""

from datetime import UTC, datetime
from pathlib import Path

from bot.features.coach import store as coach_store
from bot.features.daily.rules import sit_down
from bot.features.deals.candidate import score
from bot.features.deals.rules import view_of
from bot.features.tournaments import duplicate, entries
from bot.features.tournaments import store as tournaments_store
from bot.records.format import verify
from bot.store import ladder, servers
from bot.store.people import Name
from bot.tables import archive, play
from tests.tables.playing import ADA, BO, CHANNEL, CY, DI, GUILD
from tests.tables.test_format_2 import club, old, test_it_has_the_schema_of_a_new_database  # noqa: F401

# ruff: noqa: F811

FILES = Path(__file__).parent / "format_3"
DUMP = (FILES / "database.sql").read_text(encoding="utf-8")


async def test_its_game_against_expert_goes_on_and_counts_as_hinted(club):
    live = await club.registry.owner(CHANNEL)
    assert (live.table.level, live.move_number, live.table.finished_early) == ("expert", 14, 1)
    await live.move(ADA, ["give"], 14)
    await live.leave(ADA, play.resign)
    record = await club.database.read(ladder.record, ADA, GUILD)
    assert record == {("easy", False, True): 1, ("expert", True, False): 1}


async def test_its_daily_goes_on_from_the_same_card(old, events, quick_daily):
    attempt = await old.write(sit_down, events.now(), BO, Name("Bob"), GUILD)
    assert (attempt.scores, attempt.lines[1]) == ((0,), ("beg", "give", "7S"))
    assert (
        len((await events.deals.move(attempt, attempt.move_number, view_of(attempt).legal[0])).lines[1]) > 3
    )


async def test_its_duplicate_has_each_persons_own_order_and_closes_with_a_result(club, events):
    now = datetime.fromtimestamp(club.time + 1, UTC)
    for user in (ADA, CY):
        attempt = await club.database.write(duplicate.sit_down, GUILD, 1, user, Name(""), now)
        played = (attempt.set.candidate(n).after(line) for n, line in enumerate(attempt.lines))
        assert tuple(map(score, played)) == attempt.scores
    await events.write(entries.close_now, GUILD, 1, club.time)
    events.start()
    closed = await club.until_tournament(lambda cup: cup.closed)
    assert [len(entrant.scores) - entrant.scores.count(None) for entrant in closed.entrants.values()] == [
        5,
        5,
        1,
    ]


async def test_its_swiss_game_is_played_to_its_end(club):
    (live,) = await club.registry.of_player(DI)
    await club.finish(live)
    assert (live.table.result.rated, await club.database.read(tournaments_store.of_game, live.table.id)) == (
        False,
        2,
    )


async def test_its_review_and_its_time_zone_are_kept(old):
    assert await old.read(coach_store.latest, ADA, 10) == [(1, 0.0)]
    assert str(await old.read(servers.zone, GUILD, None)) == "Europe/Madrid"


async def test_its_record_verifies_and_is_the_game_in_the_database(old):
    shown = "1077f3fee4ed655e7c6f6443f859507bf4ccf11bb7b48989c330448bb1ce86b2"
    assert verify((FILES / "record.json").read_bytes(), shown) == verify(
        (await archive.ended(old, 1)).record()
    )
