import pytest

from bot.engine.cards import MOVES
from bot.records.endings import Ending
from bot.records.format import verify
from bot.store import people
from bot.tables import archive, play
from bot.tables.refusal import Refusal, Why
from bot.tables.table import Author
from tests.tables.playing import (
    ADA,
    BO,
    ENDINGS,
    archived,
    dealt,
    gone_away,
    moved,
    played,
    random_state,
    store,
)


async def test_an_open_game_is_refused_just_like_one_that_never_was(database):
    live = await database.write(store, moved(dealt()))
    assert live.table.revealed_seed is None
    for game_id in (live.table.id, 999):
        with pytest.raises(Refusal) as caught:
            await archive.ended(database, game_id)
        assert (caught.value.why, caught.value.blanks) == (Why.NOT_FINISHED, {})


@pytest.mark.parametrize("name", ENDINGS)
async def test_an_archived_table_knows_who_had_left_and_reveals_its_seed(database, name):
    state = ENDINGS[name]()
    table = (await archived(database, state)).table
    assert (table.seats, table.revealed_seed) == (state.table.seats, state.seed.hex())


async def test_a_replay_shows_every_deal_and_every_card_played_from_the_hand_that_held_it(database):
    for seed in range(200, 218):
        state = random_state(seed)
        game = await archived(database, state)
        frames, verified = game.frames(), verify(game.record())
        steps = zip(verified.positions, verified.moves, strict=False)
        plays = [(before.turn, move) for before, move in steps if before.phase == "play"]
        assert [one for frame in frames if frame.trick for one in frame.trick.plays] == plays
        assert sorted({frame.deal for frame in frames}) == list(range(state.game.deal.number + 1))
        assert frames[-1].scores == state.game.scores
        for frame in frames:
            assert [view.seat for view in frame.views] == list(range(state.game.players))
            assert all(
                card in frame.views[seat].hand for seat, card in (frame.trick.plays if frame.trick else ())
            )


async def test_a_replay_steps_from_the_deal_to_the_end_of_the_bidding_and_then_trick_by_trick(database):
    state = played(moved(dealt(), "stand"), lambda game: game.move_number == 4)
    frames = (await archived(database, play.end(state, Ending.MODERATOR))).frames()
    steps = [(frame.views[0].phase, frame.trick and len(frame.trick.plays)) for frame in frames]
    assert steps == [("stand_or_beg", None), ("play", None), ("play", 2), ("play", 1)]


@pytest.mark.usefixtures("open_hands")
async def test_a_review_sees_only_the_persons_own_choices_from_their_own_seat(database, monkeypatch):
    monkeypatch.setattr(archive, "is_settled", lambda game: False)
    state = played(gone_away(played(dealt(target=21), lambda game: game.move_number > 4), BO))
    game = await archived(database, state)
    assert {entry.author for entry in state.unsaved if entry.seat == 1} == set(Author)
    for seat in (0, 1):
        own = [e.entry for e in state.unsaved if (e.seat, e.author) == (seat, "person") and e.entry in MOVES]
        decisions = game.decisions(seat)
        assert [move for _, move in decisions] == own
        assert all(view.seat == seat and move in view.legal for view, move in decisions)


async def test_a_record_still_verifies_after_one_of_its_players_is_erased(database):
    old = await archived(database, ENDINGS["played"]())
    await database.write(people.erase, ADA, 0)
    new = await archive.ended(database, old.table.id)
    assert new.record() == old.record().replace(b"Ada", people.FORMER_PLAYER.encode())
    assert verify(new.record()).players == [people.FORMER_PLAYER, "Bo"]
    assert new.table.result.skills == old.table.result.skills


async def test_stepping_through_a_replay_replays_the_game_once(database):
    game = await archived(database, ENDINGS["played"]())
    assert (await archive.ended(database, game.table.id)).frames() is game.frames()
