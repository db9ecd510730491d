"""A bot with more clicks than it can serve."""

from contextlib import nullcontext
from unittest.mock import PropertyMock, patch

from bot.features.play.delivery import wants
from bot.features.play.screens.table import table_screen
from bot.ui.delivery.budget import Budget, Urgency
from bot.ui.incoming import load


async def test_a_click_that_is_too_late_changes_nothing_and_costs_its_player_no_turn(club, monkeypatch):
    live = await club.start()
    await club.wait(80)
    club.may_go_unanswered = range(2**63)
    with monkeypatch.context() as patch:
        patch.setattr(load.Load, "admit", lambda *_: nullcontext(False))
        assert not (await club.move("stand")).acknowledged
    await club.wait(60)
    assert (live.move_number, club.sql("SELECT * FROM log")) == (0, [])
    await club.finish()


async def test_while_it_is_busy_games_go_on_and_new_ones_are_told_so(club, monkeypatch):
    live = await club.start()
    monkeypatch.setattr(load, "NO_NEW_GAMES", 0)
    await club.move("stand")
    other = club.guild.create_text_channel("other")
    assert "too busy" in club.said(await club.slash(club.cat, "new", other))
    assert (live.move_number, club.live(other)) == (1, None)


async def test_a_table_that_someone_is_watching_is_edited_sooner(club, monkeypatch):
    await club.start_without_tokens()
    await club.move("stand")
    asked, ask = [], Budget.ask
    monkeypatch.setattr(Budget, "ask", lambda *arguments: asked.append(arguments[2]) or ask(*arguments))
    for seconds, watched in ((0, True), (61, False)):
        await club.cat.send(club.channel, "go on")
        await club.wait(seconds)
        asked.clear()
        await club.move()
        assert (Urgency.WATCHED in asked) is watched


async def test_after_a_start_games_are_redrawn_at_the_budgets_pace_but_one_that_is_touched_at_once(club):
    channels = [club.channel, *(club.guild.create_text_channel(f"more-{n}") for n in range(2))]
    for channel in channels:
        await club.start(channel=channel)
    drawn = []
    with (
        patch.object(Budget, "per_second", PropertyMock(return_value=0.5), create=True),
        patch.object(wants, "table_screen", lambda *given: drawn.append(given[1].id) or table_screen(*given)),
    ):
        await club.restart()
        assert {*drawn} == {1}
        await club.move(channel=channels[2])
        assert {*drawn} == {1, 3}
        await club.wait(2)
        assert {*drawn} == {1, 2, 3}
