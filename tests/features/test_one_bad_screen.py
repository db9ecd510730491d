from bot.features.play.delivery import wants
from bot.features.play.screens.hand import hand_screen
from tests.support.scenes import without_pictures
from tests.support.simulated import raw_command


async def test_a_hand_that_cannot_be_drawn_does_not_freeze_the_table(club, monkeypatch):
    live = await (await without_pictures(club)).start()
    player, draw = club.to_move(), hand_screen
    other = live.table.seat_of(club.waiting().id)

    def faulty(say, table, view, *rest):
        if view.seat == other:
            raise RuntimeError("made-up fault")
        return draw(say, table, view, *rest)

    monkeypatch.setattr(wants, "hand_screen", faulty)
    club.log.expected = "made-up fault"
    raw_command(club.env, player, club.channel.id, "stand")
    await club.settle()
    assert live.move_number == 1
    assert club.table_is_current()
