"""Nobody is dealt in on terms that they have not seen, and a lobby loses none that it was given."""

import pytest

from tests.support.club import controls, menu, text
from tests.support.scenes import aborted


@pytest.mark.parametrize(("term", "shown"), [("Hoyle", "Hoyle"), ("Casual", "Casual"), ("Slow", "24 hours")])
async def test_rematch_in_a_dm_shows_terms_that_the_host_has_changed_and_deals_nothing(club, term, shown):
    await club.click(club.ann, await aborted(club, club.ann, club.bob), "Rematch")
    await club.option(club.ann, term)
    answer = await club.click(club.bob, club.dms(club.bob)[-1], "Rematch")
    assert not club.live().table.started
    assert shown in club.said(answer)
    await club.click(club.bob, club.table(), "Join")
    assert club.live().table.started


async def test_turning_hoyle_on_and_off_brings_back_the_servers_own_rules(club):
    settings = club.answer(await club.slash(club.mod, "fives-admin settings"))
    await club.click(club.mod, settings, "af:set-rules", ["turned_jack"])
    await club.slash(club.ann, "new")
    own = club.live().table.rules
    await club.option(club.ann, "Hoyle")
    assert club.live().table.rules != own
    await club.restart()
    await club.option(club.ann, "✓ Hoyle")
    assert club.live().table.rules == own
    assert "House rules" in text(club.table())


async def test_the_length_menu_keeps_a_typed_target(club):
    await club.slash(club.ann, "new", target=45)
    options = club.answer(await club.option(club.ann, "length", ["31"]))
    offered = controls(options)[menu(options, "length")]["options"]
    assert [option["value"] for option in offered] == ["31", "45", "61"]
    await club.option(club.ann, "length", ["45"])
    assert club.live().table.rules.target == 45
