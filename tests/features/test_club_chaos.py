"""The daily, challenges, finding and a tournament under random faults. Afterwards each comes to its end."""

import json
import os
import random

import pytest

from bot.features.daily import rules as daily_rules
from bot.features.deals import rules as deals_rules
from bot.features.deals.candidate import Candidate, score
from bot.tables.table import Clock
from tests.support.club import controls, text
from tests.support.daily import challenge, finish_daily, offered, open_daily, skip_to_the_end
from tests.support.mischief import Mischief
from tests.support.simulated import raw_click, raw_command
from tests.support.tournaments import announce, games, posted

HOUR = 3600
CLUB_CONTROLS = {
    *("daily", "daily-move", "daily-next", "daily-finish", "daily-share", "daily-open"),
    *("challenge-play", "challenge-decline", "challenge-withdraw"),
    *("find", "accept", "ready", "stop-waiting", "open"),
    *("enter", "withdraw", "my-game", "tournament", "abort"),
}


class ClubMischief(Mischief):
    """Its players press the club's buttons and type its commands, often several at once."""

    def press(self):
        player = self.rng.choice(self.players)
        own = (*self.club.public(), *self.club.dms(player), *self.club.privately(player))
        keys = [(m, key) for m in own for key in controls(m) if key.split(":")[1] in CLUB_CONTROLS]
        if names := sorted({key.split(":")[1] for _, key in keys}):
            name = self.rng.choice(names)
            message, key = self.rng.choice([each for each in keys if each[1].split(":")[1] == name])
            for _ in range(self.rng.choice([1, 1, 2])):
                raw_click(self.club.env, player, message, key)

    def type(self):
        name = self.rng.choice(["daily", "find", "find", "stand", "games", "tournament", "resign"])
        raw_command(self.club.env, self.rng.choice(self.players), self.club.channel.id, name)

    async def use_the_club(self):
        for _ in range(self.rng.randint(1, 3)):
            self.rng.choice([self.press, self.press, self.type])()
        await self.club.settle()

    async def strike(self):
        faults = [self.fail_requests, self.delete_a_message, self.wait, self.restart]
        await self.rng.choice([self.use_the_club] * 6 + [self.move, self.wait] + faults)()


@pytest.mark.parametrize("seed", range(int(os.environ.get("CHAOS_GAMES", "2"))))
async def test_a_club_survives_a_random_mix_of_faults(club, quick_daily, monkeypatch, seed):
    monkeypatch.setattr(daily_rules, "CHALLENGE_SECONDS", 3 * HOUR)
    monkeypatch.setattr(deals_rules, "REMINDER_SECONDS", 2 * HOUR)
    monkeypatch.setattr(Clock, "lobby", HOUR)
    players = [club.ann, club.bob, club.cat, club.dan]
    await club.slash(club.mod, "fives-admin club")
    await announce(club, *players[:3], starts="in 3m", rounds=2)
    await challenge(club, club.ann, club.bob, await finish_daily(club, club.ann))
    await club.slash(club.dan, "find")
    mischief = ClubMischief(club, random.Random(seed), players, "live")
    for _ in range(40):
        await mischief.strike()
        tables = [live.table for live in games(club) if live.table.kind == "ranked"]
        matched = [user for table in tables if table.clock == "live" for user in table.people]
        assert len(matched) == len({*matched}), "someone was matched for two live games"
    club.backend.faults.clear()

    if offered(daily := await open_daily(club, club.cat)):
        assert "Total" in text(await skip_to_the_end(club, club.cat, daily))
    # An outage may have put the tournament off.
    for member, control in (*((each, "enter") for each in players[:3]), (club.mod, "start-confirmed")):
        await club.click(member, club.answer(await club.slash(member, "tournament")), f"af:{control}:1")
    await club.wait(3 * HOUR)
    assert (
        [live for live in games(club) if live.table.clock == "live"] == club.sql("SELECT * FROM seeks") == []
    )
    assert club.sql("SELECT closed IS NULL FROM tournaments") == [(False,)]
    assert club.sql("SELECT * FROM pairings WHERE outcome IS NULL") == []
    assert club.sql("SELECT closed FROM challenges JOIN deal_sets ON id = set_id") == [(True,)]
    assert {kind for (kind,) in club.sql("SELECT kind FROM posts WHERE kept")} <= {"panel", "daily"}
    for words in ("is looking for", "Are you ready?", "Press Play"):
        assert not [message for message in posted(club) if words in text(message)]
    query = "SELECT secret, deals, lines, scores FROM attempts JOIN deal_sets s ON s.id = set_id"
    for secret, *columns in club.sql(query):
        for (candidate, *_), line, stored in zip(*map(json.loads, columns), strict=False):
            assert score(Candidate(secret, candidate).after(line)) == stored
