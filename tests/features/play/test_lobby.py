import pytest

from tests.support.club import controls, menu, text


async def test_the_lobby_has_its_buttons_and_the_hash(club):
    await club.slash(club.ann, "new")
    labels = {part.get("label") for part in controls(club.table()).values()}
    assert labels == {"✓ Standard", "Lively", "Partners", "Join", "Start", "Options"}
    assert club.live().table.seed_hash in text(club.table())


async def test_each_lobby_mistake_gets_a_private_reason(club):
    assert "no game in this channel" in club.said(await club.slash(club.ann, "join"))
    await club.slash(club.ann, "new")
    lobby = club.table()
    for player, label, reason in (
        (club.ann, "Join", "already have a seat"),
        (club.ann, "Start", "takes two"),
        (club.bob, "Start", "Press Join first"),
        (club.bob, "af:leave:1", "Press Join first"),
        (club.bob, "af:computer:1", "Press Join first"),
        (club.bob, "af:cancel:1", "Only the host"),
        (club.bob, "Partners", "Only the host"),
    ):
        assert reason in club.said(await club.click(player, lobby, label))
    assert "already has a table" in club.said(await club.slash(club.bob, "new"))
    assert "not started" in club.said(await club.slash(club.ann, "stand"))
    assert club.live().table.people == [club.ann.id]


async def test_an_invitation_pings_once_and_keeps_the_seat(club):
    await club.slash(club.ann, "new", opponent=club.bob)
    (invitation,) = club.pings(club.bob)
    assert "Ann invites you" in invitation.content
    for player in (club.cat, club.dan):
        await club.click(player, club.table(), "Join")
    assert "seats are taken" in club.said(await club.click(club.mod, club.table(), "Join"))
    assert "not answered" in club.said(await club.click(club.ann, club.table(), "Start"))
    assert (club.dms(club.bob), club.pings(club.bob)) == ([], [invitation])
    await club.click(club.bob, club.table(), "Join")
    await club.click(club.ann, club.table(), "Start")
    assert len(club.dms(club.bob)) == 1


async def test_a_table_that_cannot_be_seated_is_refused(club):
    assert "another person" in club.said(await club.slash(club.ann, "new", opponent=club.ann))
    assert "2 computers at most" in club.said(
        await club.slash(club.ann, "new", opponent=club.bob, computers=3)
    )
    assert club.live() is None


async def test_only_the_host_removes_someone(club):
    await club.slash(club.ann, "new")
    await club.click(club.bob, club.table(), "Join")
    await club.option(club.bob, "Add computer")
    options = club.answer(await club.option(club.bob, "level", ["hard"]))
    assert "(hard)" in text(club.table())
    assert "af:remove:1" not in controls(options)
    assert "Only the host" in club.said(await club.click(club.bob, options, "af:remove:1", ["computer"]))
    await club.option(club.ann, "remove", [str(club.bob.id)])
    await club.option(club.ann, "remove", ["computer"])
    assert len(club.live().table.seats) == 1


async def test_a_host_who_leaves_hands_the_lobby_on_and_the_last_to_leave_closes_it(club):
    await club.slash(club.ann, "new")
    await club.click(club.bob, club.table(), "Join")
    await club.slash(club.ann, "leave")
    lobby = club.table()
    assert "**Bob** (host)" in text(lobby)
    assert "left the lobby" in club.said(await club.option(club.bob, "Leave"))
    assert (club.live(), controls(lobby)) == (None, {})


async def test_a_game_in_a_new_thread_leaves_the_channel_free(club):
    await club.slash(club.ann, "new", thread=True, computers=1, target=11)
    (thread,) = club.channel.threads
    assert f"<#{thread.id}>" in text(club.public()[-1])
    await club.start(club.bob, club.cat)
    assert f"<#{club.channel.id}>" in club.said(await club.slash(club.dan, "new", thread, thread=True))
    await club.finish(thread)
    assert "Rematch" in str(club.table(thread).components)


async def test_a_rematch_has_a_fresh_seed_and_waits_for_the_other_players_yes(club):
    await club.start(club.ann, club.bob, rules="hoyle")
    old = await club.finish()
    final = club.table()
    assert "not playing" in club.said(await club.click(club.cat, final, "Rematch"))
    await club.click(club.bob, final, "Rematch")
    assert not club.live().table.started
    assert "not playing" in club.said(await club.click(club.cat, final, "Rematch"))
    await club.click(club.ann, final, "Rematch")
    new = club.live().table
    assert (new.started, new.rules, new.people) == (True, old.rules, old.people)
    assert new.seed_hash != old.seed_hash
    assert "🏆" in text(final)


async def test_resigning_asks_first_and_gives_the_other_player_the_win(club):
    live = await club.start(target=61)
    while live.view().hand_number == 1:
        await club.move()
    question = club.answer(await club.slash(club.ann, "resign"))
    await club.click(club.ann, question, "Keep playing")
    assert club.live()
    await club.click(club.ann, club.answer(await club.slash_in_dm(club.ann, "resign")), "Resign")
    assert "Bob wins" in text(club.table())
    assert "Ann resigned" in text(club.table())


async def test_with_three_a_computer_takes_the_seat_of_one_who_resigns(club):
    await club.start(club.ann, club.bob, club.cat)
    for move in ("stand", None, None, None):
        await club.move(move)
    await club.click(club.cat, club.answer(await club.slash(club.cat, "resign")), "Resign")
    assert "You resigned" in text(club.dms(club.cat)[-1])
    assert "You resigned" in club.said(await club.slash(club.cat, "hand"))
    table = await club.finish()
    assert not table.result.practice
    assert {p.user_id: p.place for p in table.result.placings}[club.cat.id] == 3


async def test_a_moderator_ends_a_game_without_a_result(club):
    await club.start()
    assert "Manage Messages" in club.said(await club.slash(club.ann, "fives-admin end"))
    await club.slash(club.mod, "fives-admin end")
    assert "moderator" in text(club.table())
    assert (club.live(), club.sql("SELECT * FROM totals")) == (None, [])


@pytest.mark.parametrize("name", ["new", "join", "leave", "start", "leaderboard"])
async def test_a_command_that_needs_a_server_says_so_in_a_dm(club, name):
    assert "needs a server" in club.said(await club.slash_in_dm(club.ann, name))


async def test_a_servers_defaults_shape_new_tables_but_not_open_ones(club):
    assert "Manage Server" in club.said(await club.slash(club.ann, "fives-admin settings"))
    panel = club.answer(await club.slash(club.mod, "fives-admin settings"))
    await club.click(club.mod, panel, menu(panel, "set-rules"), ["peg", "turned_jack"])
    await club.click(club.mod, panel, menu(panel, "set-target"), ["31"])
    await club.click(club.mod, panel, "Slow clock")
    await club.slash(club.ann, "new")
    assert all(words in text(club.table()) for words in ("Peg out", "Turned jack", "**31**", "24 hours"))

    await club.click(club.mod, panel, "Use Hoyle")
    await club.restart()
    assert club.live().table.rules.house_rules == ("turned_jack", "peg")
    rules = club.said(await club.slash(club.bob, "rules"))
    assert "**31** wins on the spot" in rules
    assert "Game point" not in rules

    for choice, house_rules, target in (("standard", 0, 61), ("server", 6, 31)):
        other = club.guild.create_text_channel(choice)
        await club.slash(club.bob, "new", other, rules=choice)
        rules = club.live(other).table.rules
        assert (len(rules.house_rules), rules.target) == (house_rules, target)
