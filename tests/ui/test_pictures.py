"""The pictures show the right facts in the right places, legibly, and their alt text agrees."""

import gc
import io
import itertools
import weakref
from dataclasses import replace

import pytest
from PIL import Image, ImageColor

from bot.engine import HOYLE, Card, Rules, Suit
from bot.engine.cards import DECK
from bot.engine.scoring import Award, Source
from bot.store.people import Name
from bot.ui.pictures import palette, sprites
from bot.ui.pictures.charts import STROKES, chart_picture, final_picture
from bot.ui.pictures.painter import Painter
from bot.ui.pictures.scene import Held
from bot.ui.pictures.sprites import labels
from bot.ui.pictures.table import SIDEBAR, cards_picture, table_picture
from bot.ui.screen import Download, Screen
from bot.ui.words import ENGLISH
from tests.support.games import after, random_game, stacked

NAMES = [Name(name) for name in ("Ann", "Bob", "Cat", "Dan")]
SIZE = (sprites.WIDTH, sprites.HEIGHT)
# Spades are trumps, and Ann leads.
DEALT = stacked(["AS 4C 2H 3H 4H 6H", "TS KC 2D 3D 4D 6D"], "9S")
WHOLE_HAND = "stand AS TS 4C KC 2D 2H 3D 3H 4D 4H 6D 6H"


def picture(view, **extras):
    return table_picture(ENGLISH, view, NAMES[: view.players], **extras)


def drawn(picture):
    return Image.open(io.BytesIO(picture.draw(picture.scene))).convert("RGB")


def amount(image, colour, box):
    counts = {shade: count for count, shade in image.crop(box).getcolors()}
    return counts.get(ImageColor.getrgb(colour), 0)


def gold_by_seat(picture, top, bottom):
    image, middle = drawn(picture), (SIDEBAR + sprites.WIDTH) // 2
    columns = ((SIDEBAR, middle), (middle, sprites.WIDTH))
    return [amount(image, palette.GOLD, (left, top, right, bottom)) > 50 for left, right in columns]


@pytest.mark.parametrize("players", [2, 3, 4])
def test_scenes_differ_exactly_when_their_drawings_do(players):
    pictures = [picture(game.view()) for game in itertools.islice(random_game(3, players), 30)]
    files = [each.draw(each.scene) for each in pictures]
    assert len({each.scene for each in pictures}) == len(set(files)) == 30
    assert {Image.open(io.BytesIO(file)).size for file in files} == {SIZE}
    assert max(map(len, files)) < 22_000


def test_a_discard_that_keeps_the_turn_keeps_the_scene():
    views = [game.view() for game in random_game(1, 2, HOYLE)]
    pairs = [(a, b) for a, b in itertools.pairwise(views) if a.phase == "discard" and a.turn == b.turn]
    assert pairs
    assert all(picture(a) == picture(b) for a, b in pairs)


def test_a_seats_view_alone_puts_no_hidden_card_in_the_picture():
    for game in itertools.islice(random_game(2, 4, HOYLE), 60):
        assert len({picture(game.view(seat)) for seat in (None, 0, 1, 2, 3)}) == 1


def cards_alone(view, hand):
    return cards_picture(Held(ENGLISH, hand, view.trumps, settled=False))


@pytest.mark.parametrize("of", [picture, cards_alone])
def test_a_hand_is_drawn_and_told_in_its_own_picture_and_in_no_repr(of):
    view, painter = DEALT.view(), Painter()
    ann, bob = (of(view, hand=DEALT.view(seat).hand) for seat in (0, 1))
    assert len({painter.draw(each) for each in (ann, bob, picture(view))}) == 3
    assert "You hold the ace of spades (+4), the 6 of hearts," in ann.alt
    assert "ace" not in bob.alt + picture(view).alt
    assert "AS" not in repr(ann.scene)


@pytest.mark.parametrize("count", [1, 6, 7, 12, 21])
def test_every_card_of_a_hand_has_its_own_place_and_trumps_are_gold(count):
    shown = picture(after(DEALT, "stand").view(), hand=DECK[10 : 10 + count])
    image = drawn(shown)
    across_their_tops = (image.getpixel((x, sprites.HEIGHT + 23)) for x in range(sprites.WIDTH))
    felt = ImageColor.getrgb(palette.DARK_FELT)
    cards = [[*run] for gap, run in itertools.groupby(across_their_tops, felt.__eq__) if not gap]
    assert [ImageColor.getrgb(palette.GOLD) in card for card in cards] == [n < 3 for n in range(count)]
    assert shown.alt.count(" of ") == count + 3  # the turned card and the two totals


def test_a_caught_ten_is_a_banner_even_over_the_next_hand():
    game = after(DEALT, WHOLE_HAND)
    catch, plain = (picture(game.view(), caught=(t, Suit.SPADES)) for t in game.last_hand.tricks[:2])
    assert catch.alt.startswith("Ann caught the 10 of spades (+10) from Bob.")
    assert amount(drawn(catch), palette.RED, (0, 0, sprites.WIDTH, 100)) > 30_000
    assert plain == picture(game.view())


def test_a_move_deflates_only_the_table_and_the_hand_that_changed(monkeypatch):
    def draw_all(game):
        for seat in (None, 0, 1):
            drawn(picture(game.view(seat), hand=game.view(seat).hand))

    draw_all(after(DEALT, "stand"))
    heights, band = [], palette.Canvas.band
    monkeypatch.setattr(palette.Canvas, "band", lambda self: heights.append(self.image.height) or band(self))
    draw_all(after(DEALT, "stand 6H"))
    assert heights == [sprites.HEIGHT, 154]


def test_the_trick_just_taken_is_shown_and_then_stays_under_the_next_lead():
    taken = picture(after(DEALT, "stand AS TS").view())
    assert taken.scene.trick.cards == ("AS", "TS")
    assert taken.alt == (
        "Trumps are spades, with the 9 of spades turned up. The total for Ann is 14 of 61. "
        "The total for Bob is 0 of 61. The dealer is Bob. Ann led the ace of spades (+4). "
        "Bob played the 10 of spades (+10). Ann took the trick for 14 points. The next to move is Ann."
    )
    led = picture(after(DEALT, "stand AS TS 4C").view())
    assert (led.scene.trick.cards, led.scene.previous.cards) == (("4C",), ("AS", "TS"))
    assert gold_by_seat(led, 335, sprites.HEIGHT) == [True, False]


def test_in_a_replay_took_it_stands_under_the_taker_of_the_trick_shown():
    before, taken = after(DEALT, "stand AS TS"), after(DEALT, "stand AS TS 4C KC")
    replayed = picture(replace(before.view(), trick=taken.deal.tricks[-1], turn=None))
    assert gold_by_seat(replayed, 285, 325) == [False, True]
    assert "Bob took the trick for 0 points." in replayed.alt


def test_the_hand_just_scored_stays_until_every_seat_has_had_a_turn():
    game = after(DEALT, WHOLE_HAND)
    assert game.view().trumps is not Suit.SPADES
    while not game.deal.tricks:
        shown = picture(game.view())
        assert "trumps were spades. Ann scored 14, for the ace of spades and the 10 of spades." in shown.alt
        assert "Bob led the 6 of diamonds. Ann played the 6 of hearts. Bob took" in shown.alt
        assert amount(drawn(shown), palette.SLATE, (0, 0, *SIZE))
        game = game.play(game.legal_moves()[0])
    assert picture(game.view()).scene.scored is None


def test_bids_are_shown_by_their_makers_until_the_first_trick_is_taken():
    assert "Ann begged. Bob gave a point." in picture(after(DEALT, "beg give AS").view()).alt
    assert not picture(after(DEALT, "beg give AS TS").view()).scene.bids
    assert "The proposed trumps are spades" in picture(after(DEALT, "beg").view()).alt


def test_a_side_that_took_everything_keeps_to_its_own_column():
    view = next(game for game in random_game(1, 3) if game.last_hand).view()
    awards = [Award(1, 1, Source.TRUMP, Card(rank + "H")) for rank in "T5AKQJ"]
    awards += [Award(1, 1, source) for source in (Source.GIFT, Source.TURNED_JACK, Source.GAME_POINT)]
    none, everything = (
        drawn(picture(replace(view, last_hand=replace(view.last_hand, awards=won))))
        for won in ((), tuple(awards))
    )
    assert none != everything
    for box in ((0, 0, 328, sprites.HEIGHT), (516, 0, *SIZE)):
        assert none.crop(box) == everything.crop(box)


def test_alt_text_is_whole_sentences_within_the_limit():
    names = [Name(letter * 32) for letter in "iljí"]
    for game in random_game(4, 4, replace(HOYLE, target=40)):
        alt = table_picture(ENGLISH, game.view(), names).alt
        assert len(alt) <= 1024
        assert alt.endswith(".")


@pytest.mark.parametrize(
    ("shown", "username", "label"),
    [
        *((name, "user", name) for name in ("Дмитрий", "Αλέξης", "Nguyễn", "Łukasz", "???")),
        ("Zoe\u0308", "user", "Zoë"),
        ("🌸 Zoë ❤️", "user", "Zoë"),
        ("𝓑𝓸𝓫", "user", "Bob"),
        ("A\u202en\nn", "user", "An n"),
        *((name, "user", "user") for name in ("小明", "Li 小明", "שרה", "محمد", "😀", "-😀-", " ")),
        ("小明", "", "Seat 1"),
    ],
)
def test_a_name_is_drawn_as_written_or_not_at_all(shown, username, label):
    assert labels(ENGLISH, (Name(shown, username),), 200) == (label,)


@pytest.mark.parametrize(
    "shown",
    [
        ("Alexandria the First", "Alexandria the Second", "Alexandria the Third"),
        ("Ann 🌸", "Ann 🌵", "ann"),
        ("Seat 2", "小明", "Seat 1"),
        ("W" * 15 + "a" + "W" * 15, "W" * 31),
    ],
)
def test_no_two_seats_are_labelled_alike(shown):
    found = labels(ENGLISH, tuple(map(Name, shown)), 120)
    assert len({label.casefold() for label in found}) == len(shown)
    assert all(sprites.font(32).getlength(label) <= 150 for label in found)


def test_four_seats_leave_room_for_the_computers_names():
    names = tuple(f"Computer {letter}" for letter in "ABCD")
    view = next(random_game(1, 4, Rules())).view()
    assert table_picture(ENGLISH, view, [*map(Name, names)]).scene.names == names


@pytest.mark.parametrize(
    ("players", "totals", "winners", "opening"),
    [
        (2, [(0, 0), (20, 3), (40, 5)], (1,), "Bob won the game. The total for Ann is 40 of 61."),
        (2, [(0, 0)], (), "The game ended with no winner."),
        (3, [(0, 0, 0), (4, 4, 15)], (0, 1), "Ann and Bob shared the win."),
        (4, [(n, 2 * n) for n in range(400)], (1, 3), "Bob and Dan won the game."),
    ],
)
def test_the_final_picture_names_the_winners_it_is_given(players, totals, winners, opening):
    final = final_picture(ENGLISH, NAMES[:players], totals, winners, 61)
    image = drawn(final)
    assert final.alt.startswith(opening)
    assert len(final.alt) <= 1024
    assert image.size == SIZE
    assert bool(amount(image, palette.GOLD, (0, 0, sprites.WIDTH, 60))) == bool(winners)


def test_each_sides_line_has_marks_of_its_own_shape():
    assert len({corners for _, corners in STROKES}) == 3


@pytest.mark.parametrize("curve", [(1500, 1500), (1500, 1605), tuple(range(900, 2100, 24))])
def test_a_chart_is_drawn_for_a_flat_a_short_and_a_long_record(curve):
    image = drawn(chart_picture(ENGLISH, curve))
    assert image.size == SIZE
    assert amount(image, palette.GOLD, (0, 80, *SIZE)) > 1500


def luminance(colour):
    shares = [channel / 255 for channel in ImageColor.getrgb(colour)]
    red, green, blue = (s / 12.92 if s <= 0.04045 else ((s + 0.055) / 1.055) ** 2.4 for s in shares)
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


def test_every_ink_stands_out_from_its_ground():
    for ground, inks in palette.INKS.items():
        for ink in inks:
            dark, light = sorted(map(luminance, (ground, ink)))
            assert (light + 0.05) / (dark + 0.05) >= 4.5, (ground, ink)


def test_no_type_is_too_small_for_a_narrow_phone():
    assert sprites.SMALL * 250 / sprites.WIDTH >= 9.5
    with pytest.raises(AssertionError):
        sprites.lettering("Ann", sprites.SMALL - 1, palette.WHITE)


@pytest.mark.parametrize(("colour", "ground"), [(palette.INK, palette.GOLD), (palette.WHITE, palette.FELT)])
def test_a_name_from_its_stencil_looks_like_any_other_lettering(colour, ground):
    stamped, painted = (palette.Canvas((200, 60), ground) for _ in range(2))
    stamped.stamp(sprites.lettering("João Gray", 32, colour, 120), (100, 30))
    stencil = sprites.name_stencil("João Gray", 32, 120)
    painted.place(lambda under: stencil.painted(colour, under), (100, 30))
    assert len(painted.image.getcolors()) > 3
    assert painted.image.tobytes() == stamped.image.tobytes()


def test_an_uploaded_file_is_freed_without_a_garbage_collection():
    screen = Screen((picture(DEALT.view()), Download(name="game.txt", data=b"record")))
    gc.disable()
    try:
        files, buffers = screen.files(b"png"), []
        while files:
            buffers.append(weakref.ref(files[-1].fp))
            files.pop().close()  # as discord.py does after a request
        assert [buffer() for buffer in buffers] == [None, None]
    finally:
        gc.enable()
