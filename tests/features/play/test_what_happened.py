"""A screen tells only what happened, and a note goes when it is no longer true."""

from tests.support.club import controls, text
from tests.support.scenes import all_trumps_with, bob_beats_ann, look, step, whole_hand


async def more(club, member):
    return club.answer(await club.click(member, club.hand(member), "More"))


async def test_a_replay_shows_a_hand_that_was_finished_early_as_one_step(club, deal):
    deal(all_trumps_with(0))
    await club.start(target=121)
    await club.move("stand")
    await club.click(club.ann, club.hand(club.ann), "Finish hand")
    await club.leave(club.bob)
    replay, titles = club.answer(await club.click(club.ann, club.table(), "Replay")), []
    for _ in range(3):
        await club.click(club.ann, replay, "Trick ›")
        titles.append(text(replay).splitlines()[0].partition(" · ")[2])
    assert titles == ["hand 1, after the bidding", "hand 1, finished early", "hand 2, the deal"]


async def test_more_tells_a_bid_that_the_clock_made_as_the_clocks(club, open_hands):
    live = await club.start(target=61)
    eldest = club.to_move()
    await club.wait(91)
    while not live.view().tricks:
        await step(club)
    told = text(await more(club, eldest))
    assert "The clock (for you) stood" in told or "The clock (for you) begged" in told


async def test_an_excluded_player_is_promised_no_points_on_the_leaderboard(club):
    await club.slash(club.mod, "fives-admin exclude", player=club.bob)
    await club.start()
    await club.finish()
    lines = {line[2:5]: line for line in text(club.table()).splitlines() if line.startswith("- ")}
    assert ("leaderboard" in lines["Ann"], "leaderboard" in lines["Bob"]) == (True, False)


async def test_a_request_for_a_pause_names_those_who_have_not_agreed(club):
    await club.start(club.ann, club.bob, club.cat, club.dan)
    await club.click(club.ann, await more(club, club.ann), "Pause")
    await club.click(club.cat, club.table(), "Agree")
    assert "Yet to agree: Bob and Dan." in text(club.table())


async def test_no_message_tells_of_a_pause_or_a_request_that_is_over(club):
    def of_a_pause():
        everything = (message for channel in club.backend.messages.values() for message in channel.values())
        return [text(message) for message in everything if "pause" in text(message).lower()]

    await club.start()
    await club.slash(club.bob, "preferences", dms=False)
    before = of_a_pause()
    await club.click(club.ann, await more(club, club.ann), "Pause")
    assert "pause" in text(club.pings(club.bob)[-1])
    await club.click(club.ann, club.hand(club.ann), "Don't pause")
    assert of_a_pause() == before
    await club.click(club.ann, await more(club, club.ann), "Pause")
    for label in ("Agree", "Resume"):
        await club.click(club.bob, club.table(), label)
    assert of_a_pause() == before


async def test_stats_history_and_the_record_work_in_a_dm(club):
    await bob_beats_ann(club)
    await club.start(club.ann, computers=1, target=61)
    await whole_hand(club, 1)
    await club.leave(club.ann)
    assert "won 0 of 1" in club.said(await club.slash_in_dm(club.ann, "stats"))
    history = club.answer(await club.slash_in_dm(club.ann, "history"))
    assert all(f"Game {n}" in text(history) for n in (1, 2))
    assert not any(key.startswith("af:history") for key in controls(history))
    assert "record of game 2" in club.said(await club.slash_in_dm(club.ann, "record"))
    assert "Game 2" not in club.said(await club.slash_in_dm(club.bob, "history"))
    assert "Game 1" in text(await look(club, club.bob, "history"))
