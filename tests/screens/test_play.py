from tests.support.club import menu, text


def table_and_hands(club, album, title):
    album.add(title, club.table(), club.dms(club.ann)[-1], club.dms(club.bob)[-1])


async def test_a_hand(club, album, saved, deal):
    deal(lambda game: game.turn == 0)
    await club.start(target=61)
    table_and_hands(club, album, "Stand or beg")
    first = await album.click(club.ann, club.table(), "My hand")
    await album.slash(club.ann, "beg")
    album.add("The older private hand", first)
    await album.slash(club.bob, "hand")
    await album.slash_in_dm(club.bob, "give")
    table_and_hands(club, album, "To lead")
    await club.move()
    table_and_hands(club, album, "To follow")
    await club.move()
    table_and_hands(club, album, "After a trick")
    for _ in range(8):
        await club.move()
    table_and_hands(club, album, "Between hands")
    assert str(album) == saved


async def test_discard(club, album, saved, deal):
    deal(lambda game: game.turn == 0 and max(game.play("beg").play("run").view().hand_sizes) == 12)
    await club.start(club.ann, club.bob, rules="hoyle", target=61)
    await club.move("beg")
    await club.move("run")
    table_and_hands(club, album, "To discard")
    hand = club.hand(club.ann)
    await album.click(club.ann, hand, menu(hand, "discard"), ["AS", "KS", "QS", "JS", "TS", "9S", "8S"])
    await club.move()
    album.add("One discarded", hand)
    assert str(album) == saved


async def test_pause(club, album, saved, deal):
    deal(lambda game: game.turn == 0)
    await club.start()
    album.pushes("Pushes at the start")
    await club.click(club.ann, club.table(), "af:pause:1")
    table_and_hands(club, album, "Asked")
    album.pushes("Pushes when asked")
    await club.click(club.bob, club.table(), "Agree")
    table_and_hands(club, album, "Paused")
    await album.slash(club.ann, "stand")
    await club.click(club.bob, club.table(), "Resume")
    album.pushes("Pushes when resumed")
    await club.wait(46)
    album.pushes("Pushes at half time")
    for _ in range(2):
        for player, label in ((club.ann, "af:pause:1"), (club.bob, "Agree"), (club.ann, "Resume")):
            await club.click(player, club.table(), label)
    await album.click(club.ann, club.table(), "af:pause:1")
    assert str(album) == saved


async def test_away_and_claimed(club, album, saved):
    await club.start(target=61)
    for _ in range(8):
        if "You are away" not in text(club.hand(club.ann)):
            await (club.wait(90) if club.to_move() is club.ann else club.move())
    table_and_hands(club, album, "Away")
    await album.slash(club.ann, "stand")
    await album.click(club.bob, club.table(), "I'm back")
    await club.click(club.ann, club.table(), "I'm back")
    await album.click(club.bob, club.hand(club.bob), "af:claim:1")
    for _ in range(8):
        if "You are away" not in text(club.hand(club.ann)):
            await (club.wait(90) if club.to_move() is club.ann else club.move())
    await club.click(club.bob, club.hand(club.bob), "af:claim:1")
    table_and_hands(club, album, "Ended by the one who stayed")
    assert str(album) == saved


async def test_four_seats(club, album, saved):
    await club.start(club.ann, club.bob, club.cat, club.dan)
    for move in ("stand", None, None, None, None, None):
        await club.move(move)
    table_and_hands(club, album, "Partners")
    question = await album.slash(club.ann, "resign")
    await album.click(club.ann, question, "Resign")
    table_and_hands(club, album, "One has resigned")
    await album.slash(club.ann, "hand")
    for player in (club.bob, club.dan):
        await club.leave(player)
    table_and_hands(club, album, "A side has resigned")
    assert str(album) == saved


async def test_without_dms(club, album, saved, deal):
    deal(lambda game: game.turn == 0)
    await club.slash(club.ann, "preferences", dms=False)
    club.close_dms(club.bob)
    await club.start()
    album.add("Called and told", *sorted(club.public()[1:], key=lambda m: list(m.ping_user_ids)))
    await club.wait(46)
    album.add("Reminded", *club.pings(club.ann))
    await club.click(club.bob, club.table(), "af:pause:1")
    album.add("Asked to pause", *club.pings(club.ann))
    assert str(album) == saved


async def test_slow_clock_and_two_tables(club, album, saved, deal):
    for channel, trumps in ((club.channel, "H"), (club.guild.create_text_channel("second"), "S")):
        deal(lambda game, trumps=trumps: game.turn == 0 and game.view().trumps == trumps)
        await club.start(channel=channel, clock="slow")
    album.pushes("Pushes at the start")
    await album.click(club.ann, await album.slash_in_dm(club.ann, "beg"), "Game 1")
    album.pushes("Pushes for a turn")
    await club.slash(club.mod, "fives-admin end")
    album.pushes("Pushes at the end")
    await album.click(club.ann, club.answer(await club.slash(club.ann, "preferences")), "Turn DMs off")
    album.add("DMs turned off in a game", *sorted(club.dms(club.ann), key=text))
    assert str(album) == saved


async def test_requests_of_a_game(club, album, saved):
    album.requests("Logging in")
    await club.slash(club.ann, "new", target=11)
    album.requests("New")
    for player, label in ((club.bob, "Join"), (club.ann, "Start")):
        await club.click(player, club.table(), label)
        album.requests(label)
    for number in range(1, 60):
        await club.move()
        album.requests(f"Move {number}")
        if "🏆" in text(club.table()):
            break
    assert "🏆" in text(club.table())
    assert str(album) == saved
