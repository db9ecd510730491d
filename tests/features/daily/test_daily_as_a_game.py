"""The daily and a challenge are listed, resumed and typed into as any game is."""

import pytest

from bot.engine.cards import MOVES
from tests.support.club import controls, text
from tests.support.daily import challenge, finish_daily, offered, open_daily, other_posts, play_deal

pytestmark = pytest.mark.usefixtures("quick_daily")


def first_deals(club):
    return [row[0] for row in club.sql("SELECT lines ->> '$[0][0]' FROM attempts ORDER BY id")]


async def test_an_open_daily_is_listed_shown_and_typed_into_from_a_channel_or_a_dm(club):
    screen = await open_daily(club, club.ann)
    listed = club.answer(await club.slash(club.ann, "games"))
    assert "**The daily, 2026-01-01** · Deal 1 of 5" in text(listed)
    for answer in (await club.click(club.ann, listed, "The daily"), await club.slash(club.ann, "hand")):
        assert offered(club.answer(answer)) == offered(screen)
    assert "no resigning" in club.said(await club.slash(club.ann, "resign"))
    assert "your turn to stand or beg" in club.said(await club.slash(club.ann, "give"))
    led = club.answer(await club.slash(club.ann, "stand"))
    assert "The daily, 2026-01-01" in text(led)
    card = offered(led)[0][-2:]
    await club.slash_in_dm(club.ann, "play", card=card)
    assert club.sql("SELECT lines ->> '$[0][0]', lines ->> '$[0][1]' FROM attempts") == [("stand", card)]


@pytest.mark.parametrize("meant", ["The daily", "Game 1"])
async def test_beside_a_real_game_a_typed_bid_is_made_only_where_its_player_then_says(club, meant):
    live = await club.start()
    await open_daily(club, player := club.to_move())
    question = club.answer(await club.slash(player, "stand"))
    assert (live.move_number, first_deals(club)) == (0, [None])
    await club.click(player, question, meant)
    assert (live.move_number, first_deals(club)) == ((1, [None]) if meant == "Game 1" else (0, ["stand"]))


async def test_a_challenge_is_found_again_by_both_people_and_its_hands_say_whose_it_is(club):
    await challenge(club, club.ann, club.bob, await finish_daily(club, club.ann))
    club.backend.delete_message(club.channel.id, other_posts(club)[0].id)
    await club.restart(down_for=24 * 3600)
    for player, title in ((club.ann, "Challenge: Bob"), (club.bob, "Challenge: Ann")):
        listed = club.answer(await club.slash(player, "games"))
        assert title in text(listed)
        assert title in club.said(await club.click(player, listed, title))
        assert title in club.said(await club.slash(player, "stand"))
        assert len(controls(club.answer(await club.slash(player, "games")))) == 1
    assert first_deals(club)[1:] == ["stand", "stand"]


async def test_a_typed_card_is_refused_in_the_words_of_a_table(club):
    def cards(keys):
        return [key[-2:] for key in keys if key.startswith("af:daily-move") and key[-2:] in MOVES]

    screen = await open_daily(club, club.ann)
    while not (cards(offered(screen)) and (barred := cards(controls(screen).keys() - offered(screen)))):
        await club.click(club.ann, screen, next(iter(offered(screen)), "Next deal"))
    before = club.sql("SELECT lines FROM attempts")
    assert "were led and you hold" in club.said(await club.slash(club.ann, "play", card=min(barred)))
    assert club.sql("SELECT lines FROM attempts") == before


async def test_a_move_typed_between_deals_plays_nothing_and_offers_the_next(club):
    await play_deal(club, club.ann, await open_daily(club, club.ann))
    assert "af:daily-next:1" in controls(club.answer(await club.slash(club.ann, "stand")))


async def test_a_hand_that_is_not_settled_cannot_be_finished(club):
    screen = await open_daily(club, club.ann)
    assert "af:daily-finish:1:0" not in controls(screen)
    for asked in (
        club.click(club.ann, screen, "af:daily-finish:1:0"),
        club.slash(club.ann, "play", card="finish"),
    ):
        assert "cannot be finished yet" in club.said(await asked)
    assert club.sql("SELECT lines, scores FROM attempts") == [("[[]]", "[]")]
