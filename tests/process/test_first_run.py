"""From a token to an invite link."""

import asyncio
import os
import stat
import sys

import pytest

from bench.load.process import ALL_FIVES, until
from bench.standin import Fault
from bench.standin.interactions import Answer
from bot.settings import read_env_file, save_token
from bot.ui.permissions import INVITE
from tests.process.conftest import Scene

EDIT = "PATCH /applications/@me"


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
async def test_a_terminal_is_asked_for_the_token_until_it_is_right_and_never_shows_it(stand_in, process):
    env, wrong, shown = process.folder / ".env", stand_in.token[::-1], bytearray()
    env.write_text(before := "# Mine\nDISCORD_TOKEN=\nALLFIVES_LOG_LEVEL=ERROR\n")
    ours, theirs = os.openpty()
    asyncio.get_running_loop().add_reader(ours, lambda: shown.extend(os.read(ours, 4096)))
    child = await asyncio.create_subprocess_exec(
        sys.executable,
        *ALL_FIVES,
        cwd=process.folder,
        env=process._environment({"DISCORD_TOKEN": None}),
        start_new_session=True,  # so that it cannot reach the terminal that runs the tests
        **dict.fromkeys(("stdin", "stdout", "stderr"), theirs),
    )
    try:
        for asked, typed in enumerate(["", "not a token", wrong, f"Bot {stand_in.token} "], 1):
            await until(lambda asked=asked: shown.count(b"press Enter") == asked, "the question")
            assert env.read_text() == before
            os.write(ours, f"{typed}\n".encode())
        await until(lambda: stand_in.gateway.identifies and b"Invite link: https://" in shown, "the link")
    finally:
        child.kill()
        await child.wait()
        asyncio.get_running_loop().remove_reader(ours)
        os.close(ours)
        os.close(theirs)
    assert b"discord.com/developers" in shown
    assert [token for token in (wrong, stand_in.token) if token.encode() in shown] == []
    assert env.read_text() == before.replace("TOKEN=", f"TOKEN={stand_in.token}")
    assert stat.S_IMODE(env.stat().st_mode) == 0o600


@pytest.mark.parametrize("before", [None, b"\xef\xbb\xbfDISCORD_TOKEN=\r\n", b"discord_token=\nOTHER=1"])
def test_a_saved_token_is_read_back_whatever_the_file_held(tmp_path, before):
    if before:
        (tmp_path / ".env").write_bytes(before)
    save_token(tmp_path / ".env", "abc.def")
    assert read_env_file(tmp_path / ".env")["DISCORD_TOKEN"] == "abc.def"


async def test_the_install_settings_are_set_once_and_a_refusal_says_what_to_tick(stand_in, process):
    stand_in.faults.append(Fault("PATCH", "/applications/@me", 403))
    for _ in ("refused", "set", "left alone"):
        await process.start()
        await process.kill()
    assert process.output.count("tick Guild Install") == 1
    assert "Attach Files" in process.output
    assert stand_in.traffic.routes[EDIT] == 2
    install = stand_in.world.application["integration_types_config"]["0"]["oauth2_install_params"]
    assert install == {"scopes": ["applications.commands", "bot"], "permissions": INVITE.value}


async def test_the_hosts_own_install_settings_are_kept(stand_in, process):
    stand_in.world.application["install_params"] = {"scopes": ["bot"], "permissions": "8"}
    await process.start()
    assert stand_in.traffic.routes[EDIT] == 0


async def test_set_up_names_each_refusal_with_its_code_and_what_to_do(stand_in, process):
    await process.start()
    scene = Scene(stand_in, process)
    channel, person = scene.channel(), scene.world.add_person()

    async def set_up():
        (screen,) = (await scene.command(person, channel, "fives-admin settings")).replies
        assert await stand_in.interactions.click(person, screen, "af:set-up").wait() is Answer.FORM
        form = stand_in.interactions.submit(person, channel, "af:set-up-form", {"zone": "UTC+2"})
        await until(lambda: len(form.replies) == 2, "the checks")
        report, last = form.replies
        assert await stand_in.interactions.click(person, last, "af:try-click").wait() is Answer.UPDATE
        return f"{report.text()}\n{last.text()}"

    assert (await set_up()).count("✓") == 2
    assert stand_in.traffic.pictures == 2
    person.dm.closed, channel.guild.uploads_refused = 50007, True
    said = await set_up()
    assert "A DM to you failed (HTTP 403, code 50007): Cannot send messages to this user. Allow DMs" in said
    assert (said.count("code 400001"), said.count("Games go on as text"), said.count("✓")) == (2, 2, 0)
    scene.world.quarantined = True
    assert "code 20026): Your bot has been flagged by our anti-spam system. Ask" in await set_up()
    assert "Traceback" not in process.output
