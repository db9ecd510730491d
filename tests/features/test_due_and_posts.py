import pytest

from bot.scheduler import RETRY_SECONDS, Step
from bot.store import posts
from bot.store.files import StoreError
from bot.ui.delivery.posts import DRAWERS, Draft
from bot.ui.screen import Screen
from tests.support.club import text
from tests.support.simulated import as_the_bot


@pytest.fixture
def drafts(monkeypatch):
    wanted = [Draft(Screen.of("One"), final=False)]
    monkeypatch.setitem(DRAWERS, "test", lambda say, db, post: wanted[-1])
    return wanted


async def post(club):
    await club.env.bot.app.database.write(posts.add, "test", club.guild.id, 1, club.channel.id)
    await redraw(club)


async def redraw(club):
    as_the_bot(club.env, club.env.bot.app.posts.refresh)
    await club.settle()


def shown(club):
    return [text(message) for message in club.public()]


async def list_step(club, step):
    due = club.env.bot.app.scheduler
    due._sources = [lambda db, guild_id, now: [step]]
    as_the_bot(club.env, lambda: due.look(club.guild.id))
    await club.settle()


async def test_a_step_is_taken_at_its_time_and_never_again(club):
    taken = []
    step = Step("test", club.env.bot.app.scheduler.now().timestamp() + 100, lambda db, _: taken.append(1))
    await list_step(club, step)
    await club.wait(90)
    assert not taken
    await club.wait(11)
    assert taken == [1]
    await club.crash()
    await list_step(club, step)
    assert taken == [1]
    assert club.env.bot.app.scheduler._timers == {}


async def test_a_step_that_another_bot_took_while_it_was_being_prepared_is_not_taken_again(club):
    saved = []

    async def prepare():
        club.sql("INSERT INTO steps VALUES ('test')")

    await list_step(club, Step("test", 0, lambda db, _: saved.append(1), prepare))
    assert (saved, club.sql("SELECT key FROM steps")) == ([], [("test",)])


async def test_a_step_that_could_not_be_saved_is_tried_again_later(club):
    tries = []

    def save(db, _):
        tries.append(1)
        if len(tries) == 1:
            raise StoreError("full")

    await list_step(club, Step("test", 0, save))
    assert len(tries) == 1
    await club.wait(RETRY_SECONDS + 1)
    assert (len(tries), club.sql("SELECT * FROM steps WHERE key = 'test'")) == (2, [("test",)])


async def test_a_post_stays_one_message_through_a_crash_and_old_age(club, drafts):
    await post(club)
    (first,) = club.public()
    await club.wait(7200)
    drafts.append(Draft(Screen.of("Two")))
    await club.crash()
    assert (shown(club), club.public()[0].id) == (["Two"], first.id)
    drafts.append(Draft(Screen.of("Too late")))
    await post(club)
    assert shown(club) == ["Two"]


@pytest.mark.parametrize("comes_back", [True, False])
async def test_a_deleted_post_comes_back_only_if_it_should(club, drafts, comes_back):
    drafts.append(Draft(Screen.of("One"), final=False, comes_back=comes_back))
    await post(club)
    club.backend.delete_message(club.channel.id, club.public()[0].id)
    await club.settle()
    await club.restart()
    assert shown(club) == ["One"] * comes_back


async def test_a_post_waits_for_a_lost_permission_and_can_be_taken_down(club, drafts):
    club.deny(send_messages=True)
    await post(club)
    assert not shown(club)
    club.deny()
    await club.settle()
    assert shown(club) == ["One"]
    drafts.append(Draft(None))
    await redraw(club)
    assert (shown(club), club.sql("SELECT kept FROM posts")) == ([], [(0,)])


async def test_a_post_sent_just_before_a_crash_is_sent_again_under_the_same_nonce(club, drafts):
    await post(club)
    club.sql("UPDATE posts SET message_id = NULL, posts = 0")
    await club.crash()
    first, second = (sent.json for sent in club.env.http_requests if sent.path.endswith("/messages"))
    assert (first["nonce"], True) == (second["nonce"], second["enforce_nonce"])
    assert shown(club) == ["One"]
