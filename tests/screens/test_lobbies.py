from tests.support.club import menu


async def test_open_and_full(club, album, saved):
    ann, bob, cat, dan = club.ann, club.bob, club.cat, club.dan
    lobby = await album.slash(ann, "new")
    for player, label in ((ann, "Join"), (ann, "Start"), (bob, "Start"), (bob, "Options")):
        await album.click(player, lobby, label)
    for player, name in ((bob, "new"), (ann, "stand"), (ann, "resign"), (bob, "join"), (bob, "leave")):
        await album.slash(player, name)
    await club.click(bob, lobby, "Join")
    options = await album.click(bob, lobby, "Options")
    await club.click(bob, options, "Add computer")
    await club.click(bob, options, menu(options, "level"), ["hard"])
    await album.click(cat, lobby, "Join")
    await album.click(dan, lobby, "Join")
    options = await album.click(ann, lobby, "Options")
    await club.click(ann, options, menu(options, "partner"), [str(bob.id)])
    await album.click(ann, options, menu(options, "partner"), [str(dan.id)])
    await club.click(ann, options, menu(options, "remove"), [str(cat.id)])
    await album.click(cat, lobby, "Join")
    await album.click(ann, lobby, "Leave")
    await album.click(bob, lobby, "Lively")
    await album.click(bob, lobby, "Partners")
    await album.click(bob, await club.options(bob), "Cancel")
    await album.slash(ann, "new", rules="hoyle", clock="slow", target=31, casual=True)
    await club.wait(24 * 3600 + 1)
    album.add("Expired", club.public()[-1])
    await album.slash(ann, "new", thread=True)
    await album.slash(bob, "new", club.channel.threads[0], thread=True)
    await album.slash(bob, "new", club.channel.threads[0])
    assert str(album) == saved


async def test_invited(club, album, saved):
    await club.slash(club.ann, "new", opponent=club.bob)
    album.add("Invited", *club.public())
    await album.click(club.ann, club.table(), "Start")
    await club.click(club.bob, club.table(), "Leave")
    album.add("Declined", *club.public())
    album.pushes("Pushes")
    assert str(album) == saved


async def test_rematch(club, album, saved):
    await club.start(club.ann, club.bob, club.cat)
    await album.click(club.ann, club.table(), "af:rematch:1")
    await club.slash(club.mod, "fives-admin end")
    final = club.table()
    await album.click(club.dan, final, "Rematch")
    await album.click(club.bob, club.dms(club.bob)[-1], "Rematch")
    album.add("Offered", *club.public()[1:])
    await album.click(club.ann, final, "Rematch")
    await club.click(club.cat, club.table(), "Leave")
    await club.click(club.dan, club.table(), "Join")
    album.add("Changed", *club.public()[1:])
    await club.option(club.bob, "Cancel")
    await club.slash(club.dan, "new")
    await album.click(club.ann, club.dms(club.ann)[-1], "Rematch")
    assert str(album) == saved
