"""Each part of discord.py that is leant on though it is not public. Requests go to a local server."""

import ast
import asyncio
import sys
from pathlib import Path
from types import SimpleNamespace

import discord
import pytest
from aiohttp import web
from aiohttp.test_utils import TestServer as Server
from discord.gateway import DiscordWebSocket
from discord.http import Route
from discord.shard import EventType, Shard

from bot import discord_internals as internals

ROOT = Path(__file__).parents[2]
USER = {"id": "1", "username": "Dealer", "discriminator": "0", "avatar": None}
APPLICATION = {"id": "2", "name": "", "description": "", "icon": None, "owner": USER, "verify_key": ""}
COMMANDS = [{"name": "fives", "a_field_that_discord_py_drops": 1}]
MESSAGE = {"id": "9", "type": 0, "content": "", "author": USER, "channel_id": "3", "edited_timestamp": None}
ROW = {"type": 1, "components": [{"type": 2, "style": 1, "label": "Join", "custom_id": "af:join:1"}]}


def answer(body, status=200):
    response = web.json_response(body, status=status, headers={"Via": "1.1 google"})
    response.headers["Content-Type"] = "application/json"  # discord.py accepts no charset
    return response


@pytest.fixture
async def local(monkeypatch):
    heard = SimpleNamespace(tokens=[], bodies=[])
    routes = {
        "users/@me": (USER,),
        "users/429": ({"global": True, "retry_after": 600}, 429),
        "oauth2/applications/@me": ({**APPLICATION, "bot_public": True, "bot_require_code_grant": False},),
        "applications/2/commands": (COMMANDS,),
        "channels/3/messages": (MESSAGE,),
        "interactions/5/t/callback": ({},),
        "webhooks/2/t/messages/@original": ({},),
        "webhooks/2/t/messages/9": ({},),
    }

    async def handle(request):
        heard.tokens.append(request.headers.get("Authorization"))
        if request.can_read_body:
            heard.bodies.append(await request.json())
        return answer(*routes[request.match_info["path"]])

    app = web.Application()
    app.router.add_route("*", "/api/v10/{path:.*}", handle)
    for owner, name in ((Route, "BASE"), (DiscordWebSocket, "DEFAULT_GATEWAY")):
        monkeypatch.setattr(owner, name, getattr(owner, name))
    async with Server(app, host="127.0.0.1") as server:
        heard.address = f"127.0.0.1:{server.port}"
        internals.aim_at(f"http://{heard.address}")
        assert Route("GET", "/x").url == f"http://{heard.address}/api/v10/x", "requests would go elsewhere"
        yield heard


@pytest.fixture
async def client(local):
    async with discord.Client(intents=discord.Intents.none()) as client:
        await client.login("made-up")
        yield client


async def test_aim_at_moves_the_gateway_too(local, client, monkeypatch):
    async def refuse(url, **_):
        raise ConnectionRefusedError(url)

    monkeypatch.setattr(client.http, "ws_connect", refuse)
    with pytest.raises(ConnectionRefusedError, match=f"^ws://{local.address}/gateway"):
        await DiscordWebSocket.from_client(client)


async def test_owner_of_makes_one_request(local):
    assert (await internals.owner_of("made-up"), local.tokens) == ("Dealer", ["Bot made-up"])


async def test_registered_commands_are_as_discord_gave_them(client):
    assert await internals.registered_commands(client) == COMMANDS


@pytest.mark.parametrize("version_2", [True, False])
async def test_a_raw_view_is_sent_as_it_is_and_not_kept(local, client, version_2):
    view = internals.RawView([ROW], version_2)
    holders = sys.getrefcount(view)
    await client.get_partial_messageable(3).send(view=view)
    (body,) = local.bodies
    assert body["components"] == [ROW]
    assert discord.MessageFlags._from_value(body.get("flags", 0)).components_v2 == version_2
    assert (sys.getrefcount(view), view.is_finished()) == (holders, True)


async def test_the_global_gate_stays_shut_after_a_cancelled_wait_until_it_is_opened(client):
    gate, limited = client.http._global_over, asyncio.create_task(client.fetch_user(429))
    async with asyncio.timeout(10):
        while gate.is_set():  # noqa: ASYNC110 (nothing signals its shutting)
            await asyncio.sleep(0)
        limited.cancel()
        await asyncio.wait([limited])
        assert not gate.is_set(), "discord.py now opens it, so open_global_gate can go"
        internals.open_global_gate(client)
        assert await internals.registered_commands(client) == COMMANDS


async def test_edits_by_token_send_what_discord_py_would(local, client):
    view = internals.RawView([ROW])
    click = SimpleNamespace(id=5, token="t", client=client)
    await internals.update_clicked(click, view=view, attachments=[])
    await internals.TokenRoute(client, "t").edit(view=view, attachments=[])
    await internals.TokenRoute(client, "t", 9).delete()
    update, by_token = local.bodies
    assert (update["type"], update["data"]["attachments"]) == (7, [])
    for body in (update["data"], by_token):
        assert (body["components"], body["flags"]) == ([ROW], 1 << 15)
    assert by_token["attachments"] == []
    assert local.tokens[-3:] == [None, None, None]


async def test_a_shard_that_keeps_reconnecting_survives_any_failure_and_never_waits_long(monkeypatch):
    async def fail(*_, **__):
        raise ValueError

    async def sleep(seconds):
        waits.append(seconds)

    waits, events = [], []
    async with discord.AutoShardedClient(intents=discord.Intents.none()) as client:
        client._reconnect = True
        shard = Shard(SimpleNamespace(shard_id=0), client, events.append)
        internals.keep_reconnecting(SimpleNamespace(shards={0: discord.ShardInfo(shard, 1)}), 0)
        with monkeypatch.context() as patch:
            patch.setattr(DiscordWebSocket, "from_client", fail)
            patch.setattr(asyncio, "sleep", sleep)
            for _ in range(30):
                await shard.reconnect()
    assert [event.type for event in events] == [EventType.reconnect] * 30
    assert max(waits) <= 16


def private_uses(source):
    """Underscore names that the module does not itself define, and any use of the HTTP client."""
    nodes = list(ast.walk(ast.parse(source)))
    own = {"_replace", "_asdict", "_fields", "_make", "_exit"}  # public in the standard library
    own |= {n.name for n in nodes if isinstance(n, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef)}
    names = []
    for node in nodes:
        match node:
            case ast.AnnAssign(target=ast.Name(id=name)):
                own.add(name)
            case ast.Attribute(value=ast.Name(id="self" | "cls"), attr=name, ctx=ast.Store()):
                own.add(name)
            case ast.Attribute(attr=name) | ast.alias(name=name) | ast.ImportFrom(module=str(name)):
                names += name.split(".")
            case ast.Call(
                func=ast.Name(id="getattr" | "setattr" | "hasattr" | "delattr"),
                args=[_, ast.Constant(value=name), *_],
            ):
                names.append(name)
    return {n for n in names if n == "http" or (n.startswith("_") and not n.endswith("__"))} - own


@pytest.mark.parametrize(
    "source",
    [
        *("client.http.close()", "self._connection", "message._state = 1", "getattr(client, '_ready')"),
        *("from discord.http import Route", "from discord.utils import _to_json", "import discord._types"),
    ],
)
def test_a_private_use_is_found(source):
    assert private_uses(source)


def test_no_other_module_uses_a_private_part_of_a_library():
    # The demo extends SimCord's preview, and is no part of a running bot.
    exempt = {"bot/discord_internals.py", "bot/demo/simulator.py"}
    paths = {p.relative_to(ROOT).as_posix() for top in ("bot", "cogs") for p in (ROOT / top).rglob("*.py")}
    assert exempt < paths
    sources = {path: (ROOT / path).read_text("utf-8") for path in paths - exempt}
    base = sources["bot/ui/delivery/sync.py"]  # Its subclasses use its private parts as their own.
    found = {path: private_uses(text + base * ("(MessageSync)" in text)) for path, text in sources.items()}
    assert {path: names for path, names in found.items() if names} == {
        "bot/store/database.py": {"_execute"}  # aiosqlite's, which tests/store/test_files.py guards
    }
