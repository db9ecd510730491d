"""A tournament needs only the registry and the database."""

from itertools import combinations

from bot.engine import Rules
from bot.features.ranking import store as ranking_store
from bot.features.tournaments import entries, standings
from bot.features.tournaments.director import BREAK_SECONDS
from bot.features.tournaments.store import Close, Plan
from bot.store import posts
from bot.store.people import Name
from tests.tables.playing import ADA, BO, CHANNEL, CY, GUILD, NAMES


async def test_a_whole_tournament_is_run_with_no_discord(club, events):
    events.start()
    await events.write(
        entries.create, GUILD, Plan(GUILD, CHANNEL, "Cup", Rules(target=11), club.time + 60, None, 1, None)
    )
    for user in (ADA, BO, CY):
        await events.write(entries.join, GUILD, 1, user, Name(NAMES[user]))
    await events.write(entries.start, GUILD, 1, club.time)

    wins = dict.fromkeys((ADA, BO, CY, None), 0)
    for round_ in (1, 2, 3):
        await club.until_tournament(
            lambda cup, n=round_: cup.round == n and all(p.playing for p in cup.current)
        )
        await club.until(lambda: len(club.registry.tables) == 2)
        for live in [*club.registry.tables.values()]:
            await club.finish(live)
            wins[live.table.seats[live.table.result.winners[0]].user_id] += 1
        await club.until_tournament(lambda cup: all(pairing.outcome for pairing in cup.current))
        club.time += BREAK_SECONDS
        events.look(GUILD)

    cup = await club.until_tournament(lambda cup: cup.closed)
    assert cup.closed is Close.PLAYED
    assert sorted(tuple(sorted(p.entrants)) for p in cup.pairings) == [*combinations(cup.entrants, 2)]
    points = {cup.entrants[line.entrant].user_id: line.points for line in standings.table_of(cup)}
    assert points == wins
    champion = next(iter(points))
    assert wins[champion] == max(wins.values())
    titles = {
        user: (await club.database.read(ranking_store.player_stats, GUILD, user, user)).titles
        for user in (ADA, BO, CY)
    }
    assert titles == {user: ["Cup"] * (user == champion) for user in titles}
    assert await club.database.read(posts.find, "podium", GUILD, 1)
