"""SimCord, which is made for tests, adapted for a person. All use of its private parts is here."""

import asyncio
import re
from collections import defaultdict, deque
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextvars import ContextVar
from typing import Any, NamedTuple

import discord
import simcord
from simcord import ChannelHandle, MemberActor, UserHandle
from simcord.components import walk_components
from simcord.preview import Preview, _messages
from simcord.preview._messages import _markdown_context
from simcord.preview._pages import _Page
from simcord.preview._server import PreviewServer

from bot.ui.pictures.sprites import HEIGHT, WIDTH
from bot.ui.screen import FELT

TICK_SECONDS = 0.1
COUNTDOWN_SECONDS = 10
REVISIONS_KEPT = 50
# What is added to the page's files. The page draws a message before it has the picture, so the picture's
# place is kept, and shows that message's last picture meanwhile.
_ADDITIONS = {
    "/preview.css": f"""
.component-gallery .media-lightbox-trigger {{
  width: 100%; aspect-ratio: var(--last-shape, {WIDTH} / {HEIGHT});
  border-radius: 8px; opacity: 1 !important;
  background: var(--last-picture, none) center / cover #{FELT:06x};
}}
.gallery-image:not([src]) {{ display: none; }}
""",
    "/app.js": """
document.addEventListener("load", ({ target }) => {
  const style = target.matches?.(".gallery-image") && target.closest("article")?.style;
  if (!style) return;
  style.setProperty("--last-picture", `url("${target.src}")`);
  style.setProperty("--last-shape", `${target.naturalWidth} / ${target.naturalHeight}`);
}, true);
""",
}
Json = dict[str, Any]


class Simulation(simcord.Env):
    def _schedule_timer(self, record: Any, callback: Any, args: Any, schedule_context: Any) -> None:
        """Schedule nothing in real time, so that only `advance_time` fires the bot's timers.

        Left to real time as well, they would hold a tap until every computer had moved, and show no move.
        """

    async def as_the_bot(self, begin: Callable[[], object]) -> None:
        """Call `begin` so that SimCord counts its tasks as the bot's, then advance the clock a second."""
        with self._bot_scope():
            begin()
        await self.advance_time(1)


class _Server(PreviewServer):
    async def _static(self, request: Any) -> Any:
        response = await super()._static(request)
        response.body += _ADDITIONS.get(request.path, "").encode()
        return response


def _mentionable(preview: Preview, *arguments: Any, **options: Any) -> dict[str, Any]:
    """The names that a message's mentions may show. In a DM, SimCord leaves out every channel."""
    known, backend = _markdown_context(preview, *arguments, **options), preview.env.backend
    channels = {str(each.id): each.name for each in backend.channels.values() if each.guild_id}
    return known | {"channels": channels}


_messages._markdown_context = _mentionable


class Spot(NamedTuple):
    """A person in a channel, a thread or their DM: one entry of the page's "Viewing as" menu."""

    name: str
    viewer: MemberActor | UserHandle
    channel: ChannelHandle


def _key(viewer_id: int, channel_id: int) -> str:
    return f"{viewer_id}:{channel_id}"


class LivePreview(Preview):
    """A preview that keeps up with the bot, and goes wherever its people have a table."""

    def __init__(
        self,
        env: Simulation,
        channel: ChannelHandle,
        members: Sequence[MemberActor],
        tables_of: Callable[[int], set[int]],
        port: int | None,
    ) -> None:
        """`tables_of` gives the channels in which a user has a seat."""
        self._channel = ContextVar("channel", default=channel)
        self._tables_of = tables_of
        self._one_at_a_time = asyncio.Lock()  # SimCord refuses an operation that overlaps another
        self._shown: dict[str, deque[tuple[int, dict[str, str]]]] = defaultdict(
            lambda: deque(maxlen=REVISIONS_KEPT)
        )
        self._home = channel
        super().__init__(
            env,
            channel,
            tuple(members),
            layout="channel",
            display="responsive",
            width=960,
            height=720,
            locale="en-US",
            timezone="UTC",
            presentation_time=None,
            assets=None,
            port=port or 0,
        )
        self._server = _Server(self, port or 0)

    @property
    def channel(self) -> ChannelHandle:
        """The channel of the page that made this request. SimCord's own preview has only one channel."""
        return self._channel.get()

    @channel.setter
    def channel(self, channel: ChannelHandle) -> None:
        self._channel.set(channel)

    async def run(self, stop: asyncio.Event) -> None:
        """Let time pass and show what the bot does with it, until `stop` or the page ends the session."""
        shown = None
        while not stop.is_set():
            await asyncio.sleep(TICK_SECONDS)
            async with self._one_at_a_time:
                await self.env.advance_time(TICK_SECONDS)
                if self._closed:
                    return
                state = len(self.env.http_requests), self.env.now().timestamp() // COUNTDOWN_SECONDS
                if state != shown:
                    shown = state
                    await self.refresh()

    def _places(self) -> dict[str, Spot]:
        threads = [
            ChannelHandle(self.env, self._home.guild, channel)
            for channel in self.env.backend.channels.values()
            if channel.type == discord.ChannelType.public_thread.value
        ]
        places = [Spot(member.name, member, self._home) for member in self.viewers]
        places += [Spot(f"{one.name}, DM", one.user, one.user.dm_channel) for one in self.viewers]
        for number, thread in enumerate(threads, 1):
            places += [Spot(f"{member.name}, thread {number}", member, thread) for member in self.viewers]
        return {_key(place.viewer.id, place.channel.id): place for place in places}

    def _page_payload(self, page: _Page) -> dict[str, Any]:
        viewers = [{"id": key, "name": place.name} for key, place in self._places().items()]
        here = _key(page.viewer.id, page.channel_id)
        return super()._page_payload(page) | {"viewers": viewers, "viewerId": here}

    def _prepare_action(self, page: _Page, kind: str, body: Mapping[str, Any]) -> Any:
        if kind != "viewer":
            return super()._prepare_action(page, kind, body)
        if not (place := self._places().get(str(body.get("viewer_id")))):
            raise simcord.SetupError("unknown preview viewer")

        async def go(action: Any, cursor: int) -> dict[str, Any]:
            receipt = self._finish_action(page, action, "settled", cursor)
            self._go(page, place)
            return receipt

        return go

    async def _action(self, context_id: str | None, body: Mapping[str, Any]) -> dict[str, Any]:
        async with self._one_at_a_time:
            page = self._get_page(context_id)
            user = page.viewer.id
            tables, newest = self._tables_of(user), self._initial_target(page.viewer, page.channel_id)
            if body.get("kind") == "send_message":
                body = self._as_command(page, body) or body
            token = self._channel.set(self._places()[_key(user, page.channel_id)].channel)
            try:
                receipt = await super()._action(context_id, self._brought_up_to_date(page, body))
            finally:
                self._channel.reset(token)
            if receipt["dispatched"]:
                if elsewhere := self._tables_of(user) - tables - {page.channel_id}:
                    self._go(page, self._places()[_key(user, elsewhere.pop())])
                elif self._initial_target(page.viewer, page.channel_id) != newest:
                    self._show_newest(page)
            return receipt

    def _as_command(self, page: _Page, body: Mapping[str, Any]) -> Mapping[str, Any] | None:
        """The request to run a command, in place of one to post it as chat."""
        roles = (role for guild in self.env.backend.guilds.values() for role in guild.roles.values())
        named: list[Any] = [*self.viewers, self._home, *roles]
        ids = {each.name: str(each.id) for each in named}
        command = command_in(str(body.get("content")), page.command_catalog["entries"], ids)
        return command and {**body, **command}

    def _go(self, page: _Page, place: Spot) -> None:
        self._redact_page_receipts(page)
        self._clear_page_assets(page)
        self._reset_queries(page)
        page.viewer, page.channel_id = place.viewer, place.channel.id
        page.modal = page.modal_handle = None
        page.generation += 1
        self._show_newest(page)

    def _show_newest(self, page: _Page) -> None:
        page.target_id, page.window_end_id = self._initial_target(page.viewer, page.channel_id), None
        self._publish(page, reason="navigation")

    def _publish(self, page: _Page, *, reason: Any = "action") -> None:
        super()._publish(page, reason=reason)
        controls = {
            part["control_key"]: f"{message['id']} {part.get('label') or part['custom_id']}"
            for message in page.snapshot["messages"].values()
            for part in walk_components(message["components"])
            if "custom_id" in part
        }
        self._shown[page.id].append((page.revision, controls))

    def _brought_up_to_date(self, page: _Page, body: Mapping[str, Any]) -> Mapping[str, Any]:
        """Give a request the page's latest revision, or SimCord would drop many while computers move.

        SimCord names a button by position, so a tap follows its button, and stays stale if that has gone.
        """
        current = {**body, "published_revision": page.revision}
        if body.get("kind") not in ("click", "select"):
            return current
        shown, key = self._shown[page.id], str(body.get("control_key"))
        seen = next((controls for revision, controls in shown if revision == body["published_revision"]), {})
        same = [place for place, control in shown[-1][1].items() if control == seen.get(key)]
        if key in same:
            return current
        return current | {"control_key": same[0]} if len(same) == 1 else body


def command_in(line: str, commands: Iterable[Json], ids: Mapping[str, str]) -> Json | None:
    """The page's request to run the command in a line such as `/fives new computers:1`. None for chat.

    `commands` is the page's catalogue, and `ids` has the id of each name that an option can mention.
    An option that cannot be read is passed on as it is, for SimCord to refuse.
    """
    line = " ".join(line.split()) + " "
    command = next((each for each in commands if line.startswith(f"/{each['invocation']} ")), None)
    if command is None:
        return None
    declared = {option["name"]: option for option in command["options"]}
    stray, *pairs = re.split(r" ([a-z][\w-]*): ?", line.removeprefix(f"/{command['invocation']}"))
    options = {
        name: _value(declared[name], text.strip(), ids) if name in declared else text
        for name, text in zip(pairs[::2], pairs[1::2], strict=True)
    }
    return {
        "kind": "run_command",
        "command_id": command["commandId"],
        "path": command["path"],
        "schema_fingerprint": command["schemaFingerprint"],
        "options": options | ({stray: ""} if stray.strip() else {}),
    }


def _value(option: Json, text: str, ids: Mapping[str, str]) -> str | bool:
    if option["type"] == "boolean":
        return {"true": True, "false": False}.get(text.lower(), text)
    if option["type"] in ("user", "role", "channel"):
        return ids.get(text.lstrip("@#"), text)
    chosen = (each["value"] for each in option["choices"] if each["name"].lower() == text.lower())
    return str(next(chosen, text))
