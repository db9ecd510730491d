"""Messages and requests as text that is the same in every run, so that a change is a readable diff."""

import re
from textwrap import indent

import discord

from bot.ui.screen import FIRST_MARK, MARK_RANGE
from tests.support.club import EPHEMERAL, SILENT, parts

Kind = discord.ComponentType


def _button(part):
    style = discord.ButtonStyle(part["style"]).name + ", disabled" * bool(part.get("disabled"))
    return f"[{part['label']} | {style} | {part.get('custom_id') or part['url']}]"


def _lines(part):
    match Kind(part["type"]):
        case Kind.container:
            yield f"(box #{part['accent_color']:06x})"
            yield from (line for child in part["components"] for line in _lines(child))
        case Kind.action_row:
            yield " ".join("\n".join(_lines(child)) for child in part["components"])
        case Kind.text_display:
            yield part["content"]
        case Kind.button:
            yield _button(part)
        case Kind.string_select:
            count = f"{part['min_values']} to {part['max_values']}"
            yield f"(menu: {part['placeholder']} | {count} | {part['custom_id']})"
            for option in part["options"]:
                fields = filter(None, (option["label"], option.get("description"), option["value"]))
                yield f"  ({'x' if option.get('default') else ' '}) {' | '.join(fields)}"
        case Kind.user_select:
            yield f"(people: {part['placeholder']} | {part['custom_id']})"
        case Kind.media_gallery:
            yield from (f"(picture: {item['description']})" for item in part["items"])
        case Kind.file:
            yield "(file)"
        case other:
            raise NotImplementedError(other)


class Album:
    def __init__(self, club):
        self.club, self.pages, self._seen = club, [], 0

    def __str__(self):
        return "\n".join(self.pages)

    def write(self, title, body):
        self.pages.append(f"== {title}\n{indent(self._steady(body), '  ')}\n")

    def add(self, title, *messages):
        self.write(title, "\n\n".join(map(self._message, messages)) or "(nothing)")

    async def slash(self, member, name, /, channel=None, **options):
        """Use a command, and keep its answer."""
        result = await self.club.slash(member, name, channel, **options)
        given = (f" {key}:{getattr(value, 'id', value)}" for key, value in options.items())
        return self._answer(f"{member.id} types {name}{''.join(given)}", result)

    async def slash_in_dm(self, member, name, **options):
        result = await self.club.slash_in_dm(member, name, **options)
        return self._answer(f"{member.id} types {name} in a DM", result)

    async def click(self, member, message, target, values=None):
        """Press a button or choose from a menu, and keep the answer."""
        result = await self.club.click(member, message, target, values)
        return self._answer(" ".join([f"{member.id} presses {target}", *(values or ())]), result)

    def pushes(self, title):
        """What lock screens have shown since the last look: the plain content of each new message."""
        sends = (r for r in self._fresh() if r.method == "POST" and r.path.endswith("/messages"))
        found = (f"{r.path.split('/')[2]}: {(r.json or {}).get('content') or '(blank)'}" for r in sends)
        self.write(title, "\n".join(sorted(map(self._steady, found))) or "(nothing)")

    def requests(self, title):
        """The requests since the last look. They are sorted, because each message goes at its own pace."""
        routes = (f"{request.method} {self._route(request.path)}" for request in self._fresh())
        self.write(title, "\n".join(sorted(routes)))

    def _fresh(self):
        fresh = self.club.env.http_requests[self._seen :]
        self._seen += len(fresh)
        return fresh

    def _route(self, path):
        return self._steady(re.sub(r"^/(interactions|webhooks)/\d+/[^/]+", r"/\1/TOKEN", path))

    def _answer(self, title, result):
        self.add(self._steady(title), message := self.club.answer(result))
        return message

    def _message(self, message):
        notes = [
            f"in {message.channel_id}",
            message.flags & EPHEMERAL and "private",
            message.flags & SILENT and "silent",
            *(f"pings {user}" for user in sorted(message.ping_user_ids)),
            *(f"file {file['filename']}" for file in message.attachments),
        ]
        ids = (part.get("id", 0) for part in parts(message))
        if marks := [(number - FIRST_MARK) % MARK_RANGE for number in ids if number >= FIRST_MARK]:
            notes.append(f"marks {marks}")
        body = [f"(plain) {message.content}"] if message.content else []
        body += [line for part in message.components for line in _lines(part)]
        return "\n".join([f"({', '.join(filter(None, notes))})", *body])

    def _steady(self, words):
        """Ids become names, and moments the seconds from now."""
        club, now = self.club, int(self.club.env.now().timestamp())
        names = {club.guild.id: "SERVER"} | {user: club.backend.users[user].name for user in club.members}
        for channel in club.backend.channels.values():
            readers = (names[user] for user in channel.recipient_ids if user in names)
            names[channel.id] = channel.name if channel.guild_id else f"DM-{'-'.join(readers)}"
        words = re.sub(r"<t:(\d+)", lambda found: f"<t:now{int(found[1]) - now:+}", words)
        words = re.sub(r"\b\d{15,20}\b", lambda found: "{" + names.get(int(found[0]), "id") + "}", words)
        return words.replace("\ufe0e", "")
