"""The stand-in's own rules, where a bot that behaves would never show them to be missing."""

import pytest

from bench.standin.wire import Refusal
from bench.standin.world import COMPONENTS_V2, EPHEMERAL, SILENT, World

TEXT = [{"type": 10, "content": "Your cards"}]
SCREEN = {"flags": COMPONENTS_V2, "components": TEXT}


@pytest.mark.parametrize(
    ("first", "edit"),
    [
        (SCREEN, {"content": "Hello"}),
        (SCREEN, {"flags": 0, "components": []}),
        ({"content": "Hello"}, SCREEN),
        ({"content": "Hello"}, {"content": None, "components": TEXT}),
    ],
)
def test_an_edit_that_breaks_the_v2_rules_is_refused_and_changes_nothing(first, edit):
    world = World()
    message = world.post(world.add_person().dm, first)
    before = (message.flags, message.text())

    with pytest.raises(Refusal):
        world.edit(message, edit)

    assert (message.flags, message.text()) == before


def test_a_push_holds_the_content_that_its_message_was_created_with():
    world = World()
    person = world.add_person()

    world.edit(world.post(person.dm, {"content": "Your turn"}), {"content": None, **SCREEN})
    world.post(person.dm, SCREEN)
    for flags in (SILENT, EPHEMERAL):
        world.post(person.dm, {"content": "Hush", "flags": flags})

    assert [push.text for push in person.pushes] == ["Your turn", ""]


def test_in_a_server_only_an_allowed_mention_makes_a_push():
    world = World()
    ann, bob, cat = people = [world.add_person() for _ in range(3)]
    body = {"content": f"<@{ann.id}> <@{bob.id}>", "allowed_mentions": {"users": [ann.id, cat.id]}}

    world.post(world.add_guild(1).channels[0], body)

    assert [len(person.pushes) for person in people] == [1, 0, 0]


async def test_a_click_on_an_id_that_an_edit_has_removed_never_reaches_the_bot(stand_in):
    def row(custom_id):
        return {"components": [{"type": 1, "components": [{"type": 2, "custom_id": custom_id}]}]}

    world, person = stand_in.world, stand_in.world.add_person()
    message = world.edit(world.post(person.dm, row("old")), row("new"))

    late, timely = (stand_in.interactions.click(person, message, key) for key in ("old", "new"))

    assert (late.refused, await late.wait()) == (True, None)
    assert list(stand_in.interactions.by_token.values()) == [timely]


def test_an_edit_keeps_only_the_files_that_it_lists_and_cannot_show_any_other():
    world = World()
    pictured = SCREEN | {"components": [{"type": 12, "items": [{"media": {"url": "attachment://a.png"}}]}]}
    message = world.post(world.add_person().dm, pictured | {"files": {"a.png": b"a"}})

    with pytest.raises(Refusal):
        world.edit(message, pictured)
    world.edit(message, pictured | {"attachments": [{"id": message.file_ids["a.png"], "filename": "a.png"}]})
    assert message.files == {"a.png": b"a"}
    assert world.edit(message, SCREEN).files == {}
