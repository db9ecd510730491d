"""The lesson, hints and reviews."""

import re
from random import Random
from types import SimpleNamespace

from bot.ai import choose
from bot.ai.advice import advise
from bot.ai.review import review
from bot.features.coach.hints import hint_screen
from bot.features.coach.screens import Subject, review_screen
from bot.features.play import lesson
from bot.features.play.screens.lesson import lesson_screen
from bot.tables.table import Seat
from bot.ui.names import Names
from bot.ui.words import ENGLISH
from tests.support.club import button, cards_in, controls, has_picture, moves, parts, text
from tests.support.games import after, stacked

SCORING = [("Ten", "10"), ("Five", "5"), ("Ace", "4"), ("King", "3"), ("Queen", "2"), ("Jack", "1")]


def teaching_moves(message):
    enabled = [key for key, part in controls(message).items() if not part.get("disabled")]
    return {key.rsplit(".", 1)[-1]: key for key in enabled if controls(message)[key]["label"] != "Back"}


def lesson_pages():
    views = (lesson_screen(ENGLISH, page).view(b"png") for page in range(len(lesson.PAGES)))
    return [SimpleNamespace(content="", components=view.to_components()) for view in views]


async def test_the_lesson_explains_its_words_plays_a_hand_and_ends_with_a_recap(club):
    page = club.answer(await club.slash_in_dm(club.ann, "rules"))
    await club.click(club.ann, page, "Teach me")
    assert "A **trick** is one card from each player. To **lead** is" in text(page)
    assert "called **trumps**" in text(page)
    await club.click(club.ann, page, "Next")
    assert re.findall(r"(\w+) \*\*(\d+)", text(page)) == SCORING
    await club.click(club.ann, page, "Next")
    await club.click(club.ann, page, "Stand")
    assert "try it this way first" in text(page)
    for move, title in (("beg", "Begging"), ("2C", "Leading"), ("9D", "Following"), ("5H", "Trumping")):
        assert title in text(page)
        assert has_picture(page)
        if title == "Following":
            assert set(teaching_moves(page)) == {"9D", "8D", "4D"}
        await club.click(club.ann, page, teaching_moves(page)[move])
    await club.click(club.ann, page, teaching_moves(page)["AH"])
    await club.click(club.ann, page, teaching_moves(page)["KC"])
    assert "try it this way first" in text(page)
    await club.click(club.ann, page, "Finish hand")
    assert "the teacher begs" in text(page)
    await club.click(club.ann, page, "Run the cards")
    assert "try it this way first" in text(page)
    await club.click(club.ann, page, "Give 1 point")
    assert "You scored **19**" in text(page)
    assert all(f"{name.lower()} {points}" in text(page) for name, points in SCORING)
    assert button(page, "Play the computer") == "af:practice"
    assert club.sql("SELECT * FROM games") == []
    await club.click(club.ann, page, "Start again")
    assert "Step 1 of 9" in text(page)


async def test_back_retraces_every_step_of_the_lesson(club):
    page = club.answer(await club.slash_in_dm(club.ann, "rules"))
    await club.click(club.ann, page, "af:learn")
    await club.click(club.ann, page, "af:teach:.beg.2C")
    for title in ("Following suit", "Leading", "Begging", "What scores"):
        assert title in text(page)
        await club.click(club.ann, page, "Back")
    assert "Step 1 of 9" in text(page)


def test_every_page_of_the_lesson_is_short_true_and_fit_to_send():
    pages = lesson_pages()
    assert any("That's All Fives" in text(page) for page in pages)
    for page in pages:
        ids = [part["custom_id"] for part in parts(page) if "custom_id" in part]
        assert len(set(ids)) == len(ids)
        most_words = 65 if "lively deals" in text(page) else 45  # The recap also explains those.
        assert len(re.findall(r"\S*\w\S*", text(page))) <= most_words, text(page)


def test_a_discard_hint_shows_all_the_cards():
    hands, runs = ["TH 5H 2H AH KH QH", "2D 3D 4D 6D 7D 8D"], ["6C 7C KD", "9D TD JD", "3H"]
    view = after(stacked(hands, "9S", runs, discard_to_six=True), "beg run").view(0)
    (said,) = hint_screen(ENGLISH, view, advise(view, Random(0))).blocks
    assert said.replace("\ufe0e", "").startswith("### Hint: discard `7♣`, `6♣` and `K♦`\nThe rules leave")


def test_a_review_shows_the_position_the_better_card_and_why():
    view = after(stacked(["AH 2S 3S 4S 6S 7S", "TH 2H 2D 3D 4D 6D"], "9H"), "stand AH").view(1)
    subject = Subject("game", 1, "", Names(ENGLISH, [Seat(1, "Bob"), Seat(2, "Ann")], 1))
    said = review_screen(subject, review([(view, "TH")], Random(0))).blocks[1]
    assert said.splitlines()[1:] == [
        "With hearts as trumps, you held `10♥` `2♥` `6♦` `4♦` `3♦` `2♦`",
        "Bob led `A♥`.",
        "You played `10♥`. **Better: ||`2♥`||.**",
        "`10♥` puts 10 points on a trick that an opponent is winning.",
    ]


async def test_a_hint_is_private_prices_every_option_and_goes_after_the_move(club, real_workers, open_hands):
    live = await club.start(club.ann, computers=1)
    while len(live.view(club.ann.id).legal) < 3:
        await club.move()
    before = live.move_number
    hint = club.answer(await club.click(club.ann, club.hand(club.ann), "Hint"))
    assert cards_in(hint) >= set(moves(club.hand(club.ann)))
    assert club.said(await club.slash(club.ann, "hint")) == text(hint)
    assert "first win" in text(hint)
    assert live.move_number == before
    assert "not playing" in club.said(await club.slash(club.bob, "hint"))
    await club.move()
    left = club.privately(club.ann) + club.privately(club.ann, club.ann.user.dm_channel)
    assert [message for message in left if "Hint:" in text(message)] == []


async def test_there_are_no_hints_in_a_game_that_began_with_another_person(club):
    await club.slash(club.ann, "new")
    await club.click(club.bob, club.table(), "Join")
    await club.option(club.bob, "Add computer")
    await club.click(club.ann, club.table(), "Start")
    await club.leave(club.bob)
    assert "This game has no hints" in club.said(await club.slash(club.ann, "hint"))


async def test_a_review_weighs_a_players_own_decisions(club):
    live, decisions = await club.start(), 0
    await club.wait(91)
    while club.live():
        view = live.view(club.to_move().id)
        decisions += club.to_move() is club.ann and len(view.legal) > 1 and not live.settled
        sound = choose(view, "normal", club.rng)
        await club.move(next((move for move in view.legal if move != sound), sound))
    assert "did not play" in club.said(await club.click(club.cat, club.table(), "Review"))
    result = await club.click(club.ann, club.table(), "Review")
    assert f"I weighed {decisions} decisions" in club.said(result)
