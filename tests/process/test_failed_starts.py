"""A bot that cannot start says what to do, in a few lines."""

import socket

import pytest

from bot.store.database import Database


async def complaint_of(process, **settings):
    await process.spawn(**settings)
    assert await process.exit_code() > 0
    assert "Traceback" not in process.output
    assert 1 <= len(process.output.splitlines()) <= 10
    return process.output


@pytest.fixture
def dead_address():
    """A loopback port that is held, so that no other test gets it, and that refuses connections."""
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        yield f"http://127.0.0.1:{held.getsockname()[1]}"


async def test_a_missing_token_is_named(stand_in, process):
    assert "DISCORD_TOKEN" in await complaint_of(process, DISCORD_TOKEN=None)
    assert not stand_in.traffic.routes


async def test_a_rejected_token_is_tried_once_and_never_shown(stand_in, process):
    wrong = stand_in.token[::-1]
    complaint = await complaint_of(process, DISCORD_TOKEN=wrong, ALLFIVES_LOG_LEVEL="DEBUG")
    assert "DISCORD_TOKEN" in complaint
    assert wrong not in complaint
    assert stand_in.traffic.unauthorised == 1


async def test_no_network_is_not_blamed_on_the_token(stand_in, process, dead_address):
    complaint = await complaint_of(process, ALLFIVES_STAND_IN=dead_address)
    assert "reach" in complaint
    assert "DISCORD_TOKEN" not in complaint


async def test_a_gateway_that_cannot_be_reached_is_reported_like_no_network(stand_in, process):
    stand_in.gateway.down = True
    assert "cannot be reached" in await complaint_of(process)


async def test_a_bad_setting_is_named_before_any_login(stand_in, process):
    assert "ALLFIVES_COMPUTER_PAUSE" in await complaint_of(process, ALLFIVES_COMPUTER_PAUSE="soon")
    assert not stand_in.traffic.routes


async def test_a_second_process_on_one_database_is_refused(stand_in, process, process_in, new_table):
    table = new_table()
    await process.start()
    await table.open()

    complaint = await complaint_of(process_in("second"), ALLFIVES_DATABASE=str(process.database))

    assert str(process.database) in complaint
    assert stand_in.gateway.identifies == 1
    await table.play(2)


async def test_a_damaged_database_is_named_and_left_as_it_is(stand_in, process):
    database = Database(process.database)
    await database.open()
    await database.close()
    damaged = process.database.read_bytes()[:-4096] + bytes(4096)
    process.database.write_bytes(damaged)

    assert f"{process.database} is damaged" in await complaint_of(process)
    assert process.database.read_bytes() == damaged
    assert not stand_in.gateway.identifies


async def test_a_refused_registration_names_the_command_and_the_field(stand_in, process):
    stand_in.world.longest_description = 20

    await process.spawn()

    assert await process.exit_code() == 1
    assert "In command 'fives new'" in process.output
    assert "description_localizations.es-ES: Must be between 1 and 20 in length" in process.output
    assert "Traceback" not in process.output
