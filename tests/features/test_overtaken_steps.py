"""A step is worked out from one state of the club and saved later. Whatever came between comes first."""

import asyncio
from functools import partial

import pytest

from bot import scheduler
from bot.features.tournaments import standings
from bot.features.tournaments import store as tournaments_store
from bot.store.database import Database
from bot.tables import saving
from bot.ui.incoming import boundary
from bot.ui.reply import Reply
from tests.support.club import button, text
from tests.support.daily import offered, open_daily
from tests.support.simulated import raw_click
from tests.support.tournaments import announce, games, post, posted, showing, start_now


@pytest.fixture
def click_in_full(club, monkeypatch):
    """Press a button from inside the bot's own work, and wait until that click has been dealt with."""
    answer, done = boundary.answer, {}

    async def answer_and_tell(app, interaction, action):
        await answer(app, interaction, action)
        done.setdefault(interaction.id, asyncio.Event()).set()

    async def click(member, message, *targets):
        for target in targets:
            if callable(target):
                target = await club.registry.database.read(target)
            custom_id = target if target.startswith("af:") else button(message, target)
            result = raw_click(club.env, member, message, custom_id)
            await done.setdefault(result._interaction.id, asyncio.Event()).wait()

    monkeypatch.setattr(boundary, "answer", answer_and_tell)
    return click


@pytest.fixture
def just_before(monkeypatch, click_in_full):
    """`just_before(what, *click)` has a click overtake the write of "a new table", or of a step by key."""
    write, waiting = Database.write, {}

    async def overtaken(database, work, /, *details, **options):
        name = "a new table" if work is saving.create else details[0].key if work is scheduler._save else ""
        for what in [what for what in waiting if what in name]:
            await click_in_full(*waiting.pop(what))
        return await write(database, work, *details, **options)

    monkeypatch.setattr(Database, "write", overtaken)
    yield lambda what, *click: waiting.update({what: click})
    assert not waiting, "that write never came"


def draw(pairing, db):
    """The button that gives this pairing half a point each."""
    cup = tournaments_store.load(db, 1)
    return f"af:rule-result:1:{pairing}:draw:{standings.stamp(cup, cup.pairings[pairing - 1].entrants)}"


@pytest.mark.parametrize(
    "change",
    [["af:call-off-confirmed:1"], [partial(draw, 1), partial(draw, 2)], ["Leave"]],
    ids=["cancelled", "decided", "left"],
)
async def test_no_table_opens_for_a_pairing_that_was_undone_while_its_thread_was_made(
    club, just_before, change
):
    await announce(club, club.mod, computers=3)
    just_before("a new table", club.mod, post(club), *change)
    await start_now(club)
    assert club.sql("SELECT * FROM games") == []


async def test_someone_who_joins_while_the_round_is_drawn_is_in_it(club, just_before):
    await announce(club, club.ann, club.bob, club.cat)
    just_before("after:0", club.dan, post(club), "Join")
    await start_now(club)
    assert len(games(club)) == 2


async def test_a_tournament_that_a_moderator_starts_as_it_is_being_put_off_goes_ahead(club, just_before):
    await announce(club, club.ann, club.bob, club.cat)
    just_before("put off", club.mod, post(club), "af:start-confirmed:1")
    await club.restart(down_for=7200)
    assert len(games(club)) == 1


async def test_no_table_opens_for_someone_who_erased_their_data_while_its_thread_was_made(club, just_before):
    await club.slash(club.ann, "find")
    just_before(
        "a new table", club.bob, club.answer(await club.slash(club.bob, "privacy")), "af:erase-confirmed"
    )
    await club.slash(club.bob, "find")
    assert club.sql("SELECT * FROM games") == []
    assert showing(club, "**Ann** is looking for")


async def test_a_yes_at_the_last_moment_is_not_undone_by_the_offer_running_out(club, just_before):
    await club.slash(club.ann, "find")
    await club.wait(121)
    await club.slash(club.bob, "find")
    just_before("seek:1", club.ann, *posted(club), "I'm ready")
    await club.wait(121)
    assert club.sql("SELECT count(*) FROM games") == [(1,)]
    assert not [letter for letter in club.dms(club.ann) if "has run out" in text(letter)]


async def test_a_season_stays_open_if_monthly_seasons_are_turned_off_as_it_is_closing(club, just_before):
    settings = club.answer(await club.slash(club.mod, "fives-admin club"))
    await club.click(club.mod, settings, "New season each month: off")
    just_before("season:", club.mod, settings, "New season each month: on")
    await club.restart(down_for=club.seconds_until(2026, 2, 1, 1))
    assert "season 1" in club.said(await club.slash(club.ann, "leaderboard"))
    assert club.sql("SELECT month FROM clubs") == [(None,)]


async def test_a_slow_answer_does_not_put_back_the_cards_of_an_earlier_move(
    club, quick_daily, click_in_full, monkeypatch
):
    screen, update = await open_daily(club, club.ann), Reply.update

    async def after_another_tap(reply, content):
        monkeypatch.setattr(Reply, "update", update)
        await update(reply, content)
        await click_in_full(club.ann, screen, offered(screen)[0])
        await update(reply, content)

    monkeypatch.setattr(Reply, "update", after_another_tap)
    await club.click(club.ann, screen, "Stand")
    assert club.sql("SELECT json_array_length(lines, '$[0]') > 1 FROM attempts") == [(1,)]
    assert offered(screen) == offered(await open_daily(club, club.ann))
