"""Records and exports, within what Discord lets a bot upload."""

import io
import json
from zipfile import ZipFile

import pytest

from bench.load import ledger
from bench.load.process import until

pytestmark = pytest.mark.asyncio(loop_scope="module")


async def finished(scene, channel):
    table = await scene.game(channel=channel, target=11)
    await table.play(1000)
    # An export lists a game's messages until they are forgotten, and two exports are to be compared.
    kept = f"SELECT 1 FROM messages WHERE game_id = {table.game}"
    await until(lambda: not ledger.query(scene.process.database, kept), "the game to be put away")
    return table.people[0]


async def export(scene, person, channel):
    (privacy,) = (await scene.command(person, channel, "fives privacy")).replies
    return await scene.click(person, privacy, "af:export")


def files_of(interaction):
    return [data for reply in interaction.replies for data in reply.files.values()]


def says_upload_failed(interaction):
    return any(reply.ephemeral and "upload" in reply.text().lower() for reply in interaction.replies)


async def test_where_uploads_are_refused_a_game_is_played_and_a_download_says_why_it_failed(scene):
    channel = scene.channel()
    channel.guild.uploads_refused = True
    person = await finished(scene, channel)

    assert says_upload_failed(await scene.command(person, channel, "fives record"))
    assert says_upload_failed(await export(scene, person, channel))

    ((game,),) = ledger.query(scene.process.database, f"SELECT id FROM games WHERE channel_id = {channel.id}")
    (final,) = (message for message in channel.messages.values() if f"af:replay:{game}" in message.buttons())
    (replay,) = (await scene.click(person, final, f"af:replay:{game}")).replies
    assert replay.files == {}
    assert "(HTTP 403, code 400001), so it goes as text" in scene.process.output


async def test_a_record_that_is_too_large_says_so_and_an_export_is_zipped(scene):
    channel = scene.channel()
    person = await finished(scene, channel)
    (record,) = files_of(await scene.command(person, channel, "fives record"))
    (whole,) = files_of(await export(scene, person, channel))

    channel.attachment_size_limit = len(record) - 1
    assert says_upload_failed(await scene.command(person, channel, "fives record"))

    channel.attachment_size_limit = len(whole) - 1
    click = await export(scene, person, channel)
    (zipped,) = files_of(click)
    assert all(reply.ephemeral for reply in click.replies)
    assert json.loads(ZipFile(io.BytesIO(zipped)).read("my-data.json")) == json.loads(whole)


async def test_an_export_holds_the_id_of_a_live_hand(scene):
    table = await scene.game()
    await table.play(2)
    await scene.caught_up(table)
    person, other = table.people

    (data,) = files_of(await export(scene, person, table.channel))

    assert str(scene.hand(person).id) in data.decode()
    assert str(scene.hand(other).id) not in data.decode()
