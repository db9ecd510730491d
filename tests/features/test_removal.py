"""A feature can be removed by deleting its folder and its line in `FEATURES`."""

import shutil
import subprocess
import sys

from bot.features import FEATURES
from tests.support.languages import ROOT

A_GAME = """
import asyncio, simcord
from bot.client import create_bot
from bot.settings import Settings

async def main():
    bot = create_bot(Settings.from_env({"ALLFIVES_DATABASE": "db", "ALLFIVES_REQUESTS_PER_SECOND": "9999"}))
    try:
        async with simcord.run(bot) as env:
            guild = env.create_guild("Club")
            channel, ann = guild.create_text_channel("cards"), guild.add_member(env.create_user("Ann"))
            await ann.slash(channel, "fives new", computers=1)
            print(len(bot.app.registry.tables), *(c.name for c in bot.tree.get_command("fives").commands))
    finally:
        await bot.close()

asyncio.run(main())
"""


def test_a_game_starts_with_every_feature_but_play_removed(tmp_path):
    for package in ("bot", "cogs"):
        shutil.copytree(ROOT / package, tmp_path / package)
    wiring = tmp_path / "bot/features/__init__.py"
    for name in FEATURES[1:]:
        shutil.rmtree(wiring.with_name(name))
        wiring.write_text(wiring.read_text("utf-8").replace(f'    "{name}",\n', ""), "utf-8")
    run = subprocess.run([sys.executable, "-c", A_GAME], cwd=tmp_path, capture_output=True, text=True)
    tables, *commands = run.stdout.split() or [run.stderr]
    assert (tables, "new" in commands, "daily" in commands) == ("1", True, False)
