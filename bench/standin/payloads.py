"""The world's objects as Discord's JSON, with the fields that discord.py needs."""

from bench.standin.wire import Json
from bench.standin.world import Channel, Guild, Message

BOT_ID = 1_100_000_000_000_000_001  # Also the id of its application.
OWNER_ID = 1_100_000_000_000_000_002
JOINED = "2024-01-01T00:00:00+00:00"
# View Channel, Send Messages, Embed Links, Attach Files, Use Application Commands,
# Create Public Threads and Send Messages in Threads.
PERMISSIONS = str(sum(1 << bit for bit in (10, 11, 14, 15, 31, 35, 38)))
MANAGE_SERVER = 1 << 5  # Every member has it.


def bot_permissions(source: Guild | None) -> str:
    return PERMISSIONS if source is None or source.may_attach else str(int(PERMISSIONS) & ~(1 << 15))


def user(user_id: int) -> Json:
    name = "All Fives" if user_id == BOT_ID else f"player{user_id % 1_000_003}"
    return {
        "id": str(user_id),
        "username": name,
        "global_name": None,
        "discriminator": "0",
        "avatar": None,
        "bot": user_id == BOT_ID,
    }


def member(user_id: int) -> Json:
    return {
        "user": user(user_id),
        "roles": [],
        "joined_at": JOINED,
        "deaf": False,
        "mute": False,
        "flags": 0,
        "permissions": str(int(PERMISSIONS) | MANAGE_SERVER),
    }


def application() -> Json:
    return {
        "id": str(BOT_ID),
        "name": "All Fives",
        "description": "",
        "icon": None,
        "bot_public": True,
        "bot_require_code_grant": False,
        "owner": user(OWNER_ID),
        "verify_key": "0" * 64,
        "integration_types_config": {
            "0": {"oauth2_install_params": {"scopes": ["applications.commands"], "permissions": "0"}}
        },
        "flags": 0,
    }


def channel(source: Channel) -> Json:
    if source.guild is None:
        return {"id": str(source.id), "type": 1, "recipients": [user(source.recipient or OWNER_ID)]}
    common = {"id": str(source.id), "guild_id": str(source.guild.id), "name": "cards"}
    if source.parent is None:
        return {**common, "type": 0, "position": 0, "permission_overwrites": []}
    return {
        **common,
        "type": 12 if source.private else 11,
        "parent_id": str(source.parent.id),
        "owner_id": str(OWNER_ID),
        "message_count": len(source.messages),
        "member_count": 2,
        "thread_metadata": {
            "archived": source.archived,
            "auto_archive_duration": 1440,
            "archive_timestamp": JOINED,
        },
    }


def thread_member(thread: Channel, user_id: int) -> Json:
    return {"id": str(thread.id), "user_id": str(user_id), "join_timestamp": JOINED, "flags": 0}


def guild(source: Guild) -> Json:
    everyone = {
        "id": str(source.id),
        "name": "@everyone",
        "permissions": bot_permissions(source),
        "position": 0,
        "colors": {"primary_color": 0},
    }
    return {
        "id": str(source.id),
        "name": "Card room",
        "owner_id": str(OWNER_ID),
        "unavailable": False,
        "member_count": 2 * len(source.channels) + 2,
        "roles": [everyone],
        "members": [member(BOT_ID)],
        "channels": [channel(each) for each in source.channels],
        "threads": [
            {**channel(each), "member": thread_member(each, BOT_ID)} for each in source.threads if each.joined
        ],
        "emojis": [],
        "stickers": [],
        "features": [],
    }


def message_reference(source: Message) -> Json:
    data = {"id": str(source.id), "channel_id": str(source.channel.id)}
    if source.channel.guild is not None:
        data["guild_id"] = str(source.channel.guild.id)
    return data


def message(source: Message) -> Json:
    return {
        **message_reference(source),
        "type": 0,
        "author": user(BOT_ID),
        "content": source.content,
        "components": source.components,
        "flags": source.flags,
        "timestamp": source.created,
        "edited_timestamp": source.edited,
        "attachments": [],
        "embeds": [],
        "mentions": [],
        "mention_roles": [],
        "mention_everyone": False,
        "pinned": False,
        "tts": False,
    }
