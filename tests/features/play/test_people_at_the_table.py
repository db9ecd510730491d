"""Drawn hands, catches, remarks, the score for all time, and sharing a channel."""

import pytest

from tests.support.club import cards_in, controls, has_picture, seen, text
from tests.support.scenes import bob_beats_ann, labels, look, offers, picture_says, step

DAY = 24 * 3600


async def test_a_hand_is_drawn_for_its_owner_and_the_table_does_not_repeat_one_below_it(club, deal):
    deal(lambda game: game.turn == 0)
    live = await club.start()
    below = club.privately(club.ann)[-1]
    assert "You hold" in picture_says(below)
    assert not has_picture(club.table())
    await club.move("stand")  # Ann goes to her DM.
    assert "You hold" in picture_says(club.hand(club.ann))
    assert has_picture(club.table())
    assert not set(live.view(club.ann.id).hand) & cards_in(club.table())
    await club.click(club.ann, below, "Refresh")
    assert not has_picture(club.table())
    await club.slash(club.ann, "table")
    assert has_picture(club.table())


async def test_the_options_of_a_lobby_go_when_its_game_starts(club):
    await club.slash(club.ann, "new")
    await club.option(club.ann, "Add computer")
    await club.click(club.ann, club.table(), "Start")
    assert [offers(message, "move") for message in club.privately(club.ann)] == [True]


def ace_meets_a_lone_ten(game):
    own, other = ([card.rank for card in hand if card.suit is game.deal.trumps] for hand in game.deal.hands)
    return game.turn == 0 and own == ["A"] and other == ["T"]


async def test_a_catch_is_told_to_everyone_until_their_own_next_move(club, deal):
    deal(ace_meets_a_lone_ten)
    live = await club.start(target=61)
    suit = live.view().trumps
    for move in ("stand", f"A{suit}", f"T{suit}"):
        await club.move(move)
    await club.restart()
    assert "You caught `10" in text(club.hand(club.ann))
    assert "Ann caught your `10" in text(club.hand(club.bob))
    assert "Ann caught `10" in text(club.table())
    assert "caught" in picture_says(club.table())
    await club.move()
    assert "caught" not in seen(club.hand(club.ann)).replace("can be caught", "")
    assert "Ann caught your" in text(club.hand(club.bob))
    assert "caught" in picture_says(club.hand(club.bob))
    await club.move()
    assert "🎯" not in text(club.hand(club.bob)) + text(club.table())


async def test_a_remark_is_an_edit_and_each_player_has_one_between_their_moves(club):
    await club.start()
    speaker, listener = club.to_move(), club.waiting()
    await club.wait(31)
    sent, due_at = len(club.env.http_requests), club.live().table.due_at
    await club.click(speaker, club.hand(speaker), "Ouch")
    for message in (club.hand(listener), club.table()):
        assert f"💬 **{speaker.name}:** Ouch" in text(message)
    assert not [r for r in club.env.http_requests[sent:] if r.method == "POST" and "/channels/" in r.path]
    assert club.live().table.due_at == due_at
    assert "after your next move" in club.said(await club.click(speaker, club.hand(speaker), "Thanks"))
    await step(club)
    await club.click(speaker, club.hand(speaker), "Thanks")
    assert "Thanks" in text(club.hand(listener))


async def test_remarks_can_be_turned_off_and_a_game_alone_has_none(club):
    await club.start()
    more = club.answer(await club.click(club.bob, club.hand(club.bob), "More"))
    await club.click(club.bob, more, "Turn remarks off")
    await club.click(club.ann, club.hand(club.ann), "Well played")
    assert "💬" not in text(club.hand(club.bob)) + text(club.table())
    assert not offers(club.hand(club.bob), "remark")
    await club.slash_in_dm(club.cat, "new", computers=1)
    assert not offers(club.dms(club.cat)[-1], "remark")


async def test_a_result_has_the_score_for_all_time_and_leaves_the_seed_to_record(club):
    for _ in range(2):
        await bob_beats_ann(club)
    assert "All time: Ann **0–2** Bob" in text(club.table())
    assert "All time: You **2–0** Ann" in text(club.dms(club.bob)[-1])
    await club.click(club.mod, await look(club, club.mod, "fives-admin void", game=1), "Void")
    await club.click(club.ann, await look(club, club.ann, "preferences"), "Keep me off the boards")
    await bob_beats_ann(club, casual=True)
    assert "All time: You **0–2** Bob" in text(club.dms(club.ann)[-1])
    final = club.table()
    assert "All time" not in text(final)
    assert labels(final)[0] == "Rematch"
    ((seed,),) = club.sql("SELECT lower(hex(seed)) FROM games WHERE id = 3")
    assert "eed" not in text(final)
    assert seed in club.said(await club.click(club.ann, final, "Record"))


@pytest.mark.parametrize("how", ["button", "command"])
async def test_an_invitation_lasts_a_day_and_gives_way_to_a_new_table(club, how):
    await club.slash(club.ann, "new", opponent=club.bob)
    invitation = club.table()
    assert "already has a table" in club.said(await club.slash(club.cat, "new"))
    await club.wait(DAY - 100)
    await club.start(club.cat, club.dan, clock="slow")
    await club.restart()
    for label in ("Join", "Start"):
        await (
            club.click(club.bob, invitation, label)
            if how == "button"
            else club.slash(club.bob, label.lower())
        )
    assert club.live().table.people == [club.cat.id, club.dan.id]
    assert any(key.startswith("af:move:1:") for key in controls(club.dms(club.ann)[-1]))
    assert invitation not in club.public()


async def test_an_idle_slow_game_gives_way_and_goes_on_but_a_live_one_does_not(club):
    slow = await club.start(clock="slow")
    mover = club.to_move()
    await club.wait(91)
    await club.start(club.cat, club.dan)
    await club.click(mover, club.dms(mover)[-1], "Stand")
    assert (slow.move_number, slow.table.place.is_guest) == (1, True)
    await club.wait(89)
    assert "already has a table" in club.said(await club.slash(club.mod, "new"))


async def test_a_host_hears_of_a_late_acceptance_and_has_a_day_to_start(club):
    await club.slash(club.ann, "new", opponent=club.bob)
    await club.wait(5 * 3600)
    await club.click(club.bob, club.table(), "Join")
    assert "Bob accepted" in club.pings(club.ann)[-1].content
    await club.wait(DAY - 100)
    await club.click(club.ann, club.table(), "Start")
    assert club.live().table.started


async def test_a_lobby_that_gave_way_still_takes_its_own_commands_and_comes_back_if_deleted(club):
    await club.slash(club.ann, "new", opponent=club.bob)
    invitation = club.table()
    await club.wait(100)
    await club.slash(club.cat, "new")
    club.backend.delete_message(club.channel.id, invitation.id)
    await club.settle()
    assert "Game 1 " in text(club.table())
    for member in (club.bob, club.dan):
        await club.slash(member, "join")
    assert club.live().table.people == [club.cat.id, club.dan.id]


async def test_an_invitation_does_not_keep_an_erased_hosts_name(club):
    await club.slash(club.ann, "new", opponent=club.bob)
    await club.click(club.cat, club.table(), "Join")
    await club.erase(club.ann)
    assert not [message for message in club.public() if "Ann" in text(message)]


async def test_the_table_has_its_picture_again_once_the_hand_below_has_expired_and_at_the_end(club, deal):
    deal(lambda game: game.turn == 1)
    await club.start(clock="slow")
    await club.wait(3600)
    await step(club)
    assert has_picture(club.table())
    await club.click(club.ann, club.table(), "My hand")
    assert not has_picture(club.table())
    await club.leave(club.bob)
    assert has_picture(club.table())
    assert not has_picture(club.privately(club.ann)[-1])
