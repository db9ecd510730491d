from tests.support.club import menu


async def test_welcome_and_games(club, album, saved, deal):
    await club.join(club.guild)
    album.add("Welcome", *club.public())
    await album.slash(club.ann, "games")
    deal(lambda game: game.turn == 1)
    await club.start()
    await club.slash(club.bob, "new", club.guild.create_text_channel("second"), opponent=club.ann)
    deal(lambda game: game.turn == 0)
    await club.slash_in_dm(club.ann, "new", computers=1)
    await album.slash(club.ann, "games")
    assert str(album) == saved


async def test_more_and_being_told(club, album, saved, deal):
    deal(lambda game: game.turn == 0)
    await club.start(target=61)
    await club.slash(club.ann, "preferences", dms=False)
    album.pushes("Pushes at the start")
    await club.click(club.ann, club.table(), "af:move:1:0:stand")
    await club.wait(31)
    await club.slash(club.ann, "play", card=str(club.live().view(club.ann.id).legal[0]))
    await club.wait(31)
    await club.move()
    album.pushes("Pushes for a turn")
    more = await album.click(club.bob, club.hand(club.bob), "More")
    await club.click(club.bob, more, "Pause")
    album.add("A request for a pause", club.hand(club.bob))
    page = club.answer(await club.slash(club.bob, "preferences"))
    await album.click(club.bob, page, menu(page, "notices"), ["never"])
    await club.click(club.bob, page, "Turn pictures off")
    album.add("Without a picture", club.hand(club.bob))
    assert str(album) == saved


async def test_in_the_dm(club, album, saved, deal):
    deal(lambda game: game.turn == 0)
    await album.slash_in_dm(club.ann, "new")
    hand = await album.slash_in_dm(club.ann, "new", computers=1, level="easy", target=11)
    await album.slash_in_dm(club.ann, "new", computers=1)
    await album.slash_in_dm(club.ann, "stand")
    await album.click(club.ann, hand, "More")
    await club.click(club.ann, await album.slash_in_dm(club.ann, "resign"), "Resign")
    await club.click(club.ann, hand, "Rematch")
    await club.finish(club.ann.user.dm_channel)
    album.add("A series of two", *club.dms(club.ann))
    assert str(album) == saved
