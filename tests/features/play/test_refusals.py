"""Bad input gets a private reason and changes nothing."""

import pytest

from tests.support import simulated
from tests.support.club import cards_in, controls, moves, text


def must_follow(game):
    game = game.play("stand")
    game = game.play(game.legal_moves()[0])
    return 1 < len(game.legal_moves()) < 6


async def test_each_wrong_move_says_why_and_what_to_do(club, deal):
    deal(must_follow)
    live = await club.start()
    assert "`/fives stand` or `/fives beg`" in club.said(await club.slash(club.to_move(), "run"))
    await club.move("stand")
    await club.move(live.view(club.to_move().id).legal[0])
    mover, other = club.to_move(), club.waiting()
    view = live.view(mover.id)
    off_suit = next(card for card in view.hand if card not in view.legal)
    for player, card, reason in (
        (mover, off_suit, f"{view.trick.led.word.title()} were led and you hold `{view.legal[0].label}`"),
        (mover, view.turned[0], "You don't hold"),
        (mover, "eleven of cups", "not a card"),
        (mover, "@everyone" * 600, "too long"),
        (other, live.view(other.id).hand[0], "not your turn"),
        (club.cat, "AS", "not playing"),
    ):
        said = club.said(await club.slash(player, "play", card=card))
        assert reason in said
        assert len(said) < 200
    assert "`/fives play`" in club.said(await club.slash(mover, "beg"))
    assert "not playing" in club.said(await club.click(club.cat, club.table(), "My hand"))
    assert live.move_number == 2


async def test_autocomplete_narrows_as_one_types_and_shows_nobody_elses_cards(club):
    live = await club.start()
    await club.move("stand")
    card = live.view(club.to_move().id).legal[0]

    async def offered(player, typed):
        return [c["value"] for c in await player.autocomplete(club.channel, "fives play", "card", typed)]

    assert await offered(club.to_move(), card.label) == [card]
    assert await offered(club.to_move(), "x" * 500) == []
    assert await offered(club.waiting(), "") == await offered(club.cat, "") == []


async def test_an_old_button_is_refused_and_its_message_redrawn(club):
    live = await club.start()
    player = club.to_move()
    hand = club.hand(player)
    old, before = moves(hand)["stand"], hand.components
    await club.move("stand")
    hand.components = before  # as if the edit had been lost
    assert "earlier turn" in club.said(await club.click(player, hand, old))
    assert old not in controls(hand)
    assert live.move_number == 1


async def test_a_private_hand_from_before_a_restart_is_redrawn_when_its_game_is_over(club):
    await club.start()
    player = club.to_move()
    hand = club.answer(await club.slash(player, "hand"))
    await club.restart()
    await club.slash(club.mod, "fives-admin end")
    assert "is over" in club.said(await club.click(player, hand, "Stand"))
    assert (moves(hand), "moderator" in text(hand)) == ({}, True)


async def test_refresh_revives_a_private_hand_after_a_restart(club):
    await club.start()
    waiting = club.waiting()
    hand = club.answer(await club.click(waiting, club.table(), "My hand"))
    await club.restart()
    await club.click(waiting, hand, "Refresh")
    await club.move("beg")
    assert set(moves(hand)) == {"give", "run"}


@pytest.mark.parametrize("name", ["move:1:0:stand", "refresh:1", "hand:1:0", "open:1"])
async def test_no_click_on_the_public_table_puts_a_hand_on_it(club, name):
    live = await club.start()
    player = club.to_move()
    await club.click(player, club.table(), f"af:{name}")
    (table,) = club.public()
    assert cards_in(table) <= set(live.view().turned)


@pytest.mark.parametrize(
    "custom_id", ["af:", "af:move", "af:move:1:0:ZZ", "af:move:x:0:AS", f"af:join:{10**30}", "af:join:99"]
)
async def test_a_button_that_means_nothing_is_answered(club, custom_id):
    live = await club.start()
    assert "`/fives" in club.said(await club.click(club.to_move(), club.table(), custom_id))
    assert live.move_number == 0


async def test_a_command_that_the_bot_no_longer_has_is_answered(club):
    result = simulated.raw_command(club.env, club.ann, club.channel.id, "shuffle")
    await club.settle()
    assert "couldn't read" in club.said(result)
    club.env.errors.clear()


async def test_someone_at_two_tables_is_never_played_at_the_wrong_one(club, deal):
    second, third = (club.guild.create_text_channel(name) for name in ("second", "third"))
    tables = []
    for channel in (club.channel, second):
        deal(lambda game: game.turn == 0)
        tables.append(await club.start(channel=channel))
    assert "no game in this channel" in club.said(await club.slash(club.ann, "stand", third))
    question = club.answer(await club.slash_in_dm(club.ann, "beg"))
    assert [live.move_number for live in tables] == [0, 0]
    await club.click(club.ann, question, "Game 2")
    assert [live.move_number for live in tables] == [0, 1]
    await club.slash(club.ann, "stand")
    assert [live.view().bids for live in tables] == [("stand",), ("beg",)]


NAMES = {
    "@everyone <@&1> @here": ("@everyone", "<@&1>", "@here"),
    "**x** ||y|| `z`": ("**x**", "||y||", "`z`"),
    "[a](https://b.io) discord.gg/c": ("[a](", "https://", "discord.gg"),
    "\u202eabc\nשלום": ("\u202e", "abc\n"),
}


async def test_names_stay_text_and_ping_nobody(club):
    players = [club.member(f"user{n}", nick=name) for n, name in enumerate(NAMES)]
    await club.start(*players)
    seen = [text(message) for message in (club.table(), *(club.hand(player) for player in players))]
    await club.finish()
    for name in ("leaderboard", "history", "stats"):
        seen.append(club.said(await club.slash(players[0], name)))
    everything = "\n".join([*seen, text(club.table())])
    assert not [live for syntax in NAMES.values() for live in syntax if live in everything]
    assert "\u2068abc שלום\u2069" in everything
    for messages in club.backend.messages.values():
        assert not any(m.ping_user_ids or m.ping_role_ids or m.mention_everyone for m in messages.values())
