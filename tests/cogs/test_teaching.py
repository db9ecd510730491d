"""The lesson, hints and reviews."""

from bot.ai import choose
from bot.tables import worker
from tests.support.club import cards_in, controls, moves, text


def teaching_moves(message):
    enabled = [key for key, part in controls(message).items() if not part.get("disabled")]
    return {key.rsplit(".", 1)[-1]: key for key in enabled}


async def test_the_lesson_covers_begging_following_trumping_and_scoring(club):
    lesson = club.answer(await club.slash_in_dm(club.ann, "rules"))
    await club.click(club.ann, lesson, "Teach me")
    await club.click(club.ann, lesson, "Stand")
    assert "try it this way first" in text(lesson)
    for move, title in (("beg", "Begging"), ("2C", "Leading"), ("9D", "Following"), ("5H", "Trumping")):
        assert title in text(lesson)
        if title == "Following":
            assert set(teaching_moves(lesson)) == {"9D", "8D", "4D"}
        await club.click(club.ann, lesson, teaching_moves(lesson)[move])
    await club.click(club.ann, lesson, teaching_moves(lesson)["AH"])
    while "That's All Fives" not in text(lesson):
        await club.click(club.ann, lesson, club.rng.choice(sorted(teaching_moves(lesson).values())))
    assert "You **+19** (`5♥` 5, `A♥` 4, `10♥` 10)" in text(lesson)
    assert club.sql("SELECT * FROM games") == []


async def test_a_hint_is_private_prices_every_option_and_goes_after_the_move(club):
    room = await club.start(club.ann, computers=1)
    while len(room.view(club.ann.id).legal) < 3:
        await club.move()
    before = room.move_number
    hint = club.answer(await club.click(club.ann, club.hand(club.ann), "Hint"))
    assert cards_in(hint) >= set(moves(club.hand(club.ann)))
    assert club.said(await club.slash(club.ann, "hint")) == text(hint)
    assert room.move_number == before
    assert "not playing" in club.said(await club.slash(club.bob, "hint"))
    await club.move()
    assert club.privately(club.ann) == club.privately(club.ann, club.ann.user.dm_channel) == []


async def test_there_are_no_hints_in_a_game_that_began_with_another_person(club):
    await club.slash(club.ann, "new")
    for player, label in ((club.bob, "Join"), (club.bob, "Add computer"), (club.ann, "Start")):
        await club.click(player, club.table(), label)
    await club.click(club.bob, club.answer(await club.slash(club.bob, "resign")), "Resign")
    assert "against computers alone" in club.said(await club.slash(club.ann, "hint"))


async def test_a_review_weighs_a_players_own_decisions(club):
    room, decisions = await club.start(), 0
    await club.wait(91)
    while club.room():
        view = room.view(club.to_move().id)
        decisions += club.to_move() is club.ann and len(view.legal) > 1
        sound = choose(view, "normal", club.rng)
        await club.move(next((move for move in view.legal if move != sound), sound))
    assert "did not play" in club.said(await club.click(club.cat, club.table(), "Review"))
    result = await club.click(club.ann, club.table(), "Review")
    assert f"I weighed {decisions} decisions" in club.said(result)


async def test_when_the_search_is_unavailable_hard_still_moves_and_a_hint_says_so(club, monkeypatch):
    async def unavailable(*arguments):
        raise worker.Unavailable

    monkeypatch.setattr(worker.Worker, "run", unavailable)
    await club.start(club.ann, computers=1, level="hard")
    assert "Ask again" in club.said(await club.slash(club.ann, "hint"))
    await club.finish()
