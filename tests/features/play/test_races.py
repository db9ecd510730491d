"""Two things at once. Each is sent before the bot has had a turn of its event loop."""

import asyncio

import pytest

from bot.tables import saving
from bot.ui.incoming import boundary
from tests.support.club import button, cards_in, controls, moves, seen, text
from tests.support.simulated import raw_click, raw_command


def refused(club, results):
    private = (result for result in results if result.ephemeral or result.followups)
    return [club.said(result) for result in private if not controls(club.answer(result))]


async def test_a_double_click_moves_once(club):
    live = await club.start(club.ann, computers=1)
    while club.live():
        hand, before = club.hand(club.ann), len(club.sql("SELECT 1 FROM log WHERE author = 'person'"))
        custom_id = club.rng.choice(sorted(moves(hand).values()))
        results = [raw_click(club.env, club.ann, hand, custom_id) for _ in range(2)]
        await club.settle()
        assert len(club.sql("SELECT 1 FROM log WHERE author = 'person'")) == before + 1
        assert len(refused(club, results)) == 1
    assert club.sql("SELECT game_id FROM results") == [(live.table.id,)]


async def test_of_two_different_cards_at_once_one_is_played(club):
    live = await club.start()
    await club.move("stand")
    player = club.to_move()
    hand = club.hand(player)
    first, second, *_ = moves(hand)
    results = [raw_click(club.env, player, hand, moves(hand)[card]) for card in (first, second)]
    await club.settle()
    assert (live.view().trick.cards, len(refused(club, results))) == ((first,), 1)
    await club.finish()


async def test_a_button_racing_a_slash_command_moves_once(club):
    live = await club.start()
    player = club.to_move()
    await club.move("stand")
    hand = club.hand(player)
    first, second, *_ = moves(hand)
    raw_click(club.env, player, hand, moves(hand)[first])
    raw_command(club.env, player, club.channel.id, "play", card=second)
    await club.settle()
    assert live.move_number == 2
    await club.finish()


async def test_two_starts_deal_one_game(club):
    await club.slash(club.ann, "new", target=11)
    lobby = club.table()
    await club.click(club.bob, lobby, "Join")
    results = [raw_click(club.env, player, lobby, button(lobby, "Start")) for player in (club.ann, club.bob)]
    await club.settle()
    assert refused(club, results) == []
    assert len(club.dms(club.ann)) == len(club.dms(club.bob)) == len(club.public()) == 1
    await club.finish()


async def test_two_new_commands_open_one_table(club):
    options = {"computers": 1, "target": 11}
    results = [raw_command(club.env, p, club.channel.id, "new", **options) for p in (club.ann, club.bob)]
    await club.settle()
    (reason,) = refused(club, results)
    assert "already has a table" in reason
    assert len(club.public()) == 1
    await club.finish()


async def test_one_of_two_gets_the_last_seat(club):
    await club.slash(club.ann, "new", target=11)
    lobby = club.table()
    for player in (club.bob, club.cat):
        await club.click(player, lobby, "Join")
    results = [raw_click(club.env, player, lobby, button(lobby, "Join")) for player in (club.dan, club.mod)]
    await club.settle()
    (reason,) = refused(club, results)
    assert "seats are taken" in reason
    await club.click(club.ann, lobby, "Start")
    await club.finish()


@pytest.mark.usefixtures("open_hands")
async def test_the_last_card_racing_the_clock_ends_the_game_once(club):
    live = await club.start()
    while not ends_next(live):
        await club.move()
    await club.wait(88)  # A longer jump below would be taken for a step of the host's clock.
    player = club.to_move()
    hand = club.hand(player)
    async with live._lock:  # Both queue at the door, the clock first.
        club.backend.advance_clock(2)
        live._timer._context.run(live._ring)  # Only there is the steady clock simulated too.
        await asyncio.sleep(0)
        result = raw_click(club.env, player, hand, next(iter(moves(hand).values())))
        await asyncio.sleep(0)
    await club.settle()
    assert "is over" in club.said(result)
    assert club.sql("SELECT count(*) FROM results") == [(1,)]
    assert club.sql("SELECT count(*) FROM log WHERE author = 'clock'") == [(1,)]


def ends_next(live):
    """Whichever card comes now, only the trick that plays itself is left, and then someone has won."""
    view = live.view()
    return sum(view.hand_sizes) == 3 and max(view.scores) >= view.rules.target and len(set(view.scores)) > 1


async def test_a_move_that_is_slow_to_save_is_acknowledged_first_and_a_hand_stays_private(club, monkeypatch):
    await club.start()
    save, write = saving.save, club.env.bot.app.database.write_small

    async def slowly(work, *arguments):
        await asyncio.sleep(0.05 * (work is save))
        return await write(work, *arguments)

    monkeypatch.setattr(boundary, "DEFER_AFTER", 0)
    monkeypatch.setattr(club.env.bot.app.database, "write_small", slowly)
    assert (await club.move("beg")).deferred
    result = await club.slash(club.to_move(), "give")
    callback = next(r for r in club.env.http_requests[::-1] if r.path.endswith("/callback"))
    assert callback.json == {"type": 5, "data": {"flags": 64}}
    for each in (result, await club.click(club.ann, club.table(), "My hand")):
        assert club.said(each)
        assert len(cards_in(club.answer(each))) == 7
    assert "gave a point" in seen(club.table())
    other = club.guild.create_text_channel("other")
    await club.slash(club.cat, "new", other)
    assert "take a seat" in text(club.table(other))
