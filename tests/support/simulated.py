"""Every call into SimCord's private parts: its speed, nonces, and clicks that its public API refuses."""

import logging
import pickle
from types import SimpleNamespace

import simcord
from discord.utils import utcnow
from simcord.backend.serializers import message_payload
from simcord.http import router
from simcord.http.routes.messages import send_message
from simcord.interactions import base_payload

log = logging.getLogger(__name__)
NONCE_SECONDS = 300  # Discord says "a few minutes".

simcord.Env._settle_internal.__kwdefaults__["idle"] = 0.0005
simcord.Env.settle.__defaults__ = (None, 0.0005)
# SimCord waits in real time for any timer that falls within its timeout, and fails on one at the very edge.
# Here a timer more than a second away is left for `advance_time`, so the timeout can suit a slow machine.
_is_parked = simcord.env._callback_is_parked
simcord.env._callback_is_parked = lambda state, record, _: _is_parked(state, record, state.loop.time() + 1)


def quick_copy(payload):
    """As `copy.deepcopy`, which took an eighth of a test's time in SimCord."""
    return pickle.loads(pickle.dumps(payload))


simcord.components.deepcopy = simcord.results.deepcopy = quick_copy
simcord.gateway.copy = simcord.http.router.copy = SimpleNamespace(deepcopy=quick_copy)


def _send_once(request):
    """Discord answers a repeated nonce with the first message, whatever the channel and the body."""
    backend, body = request.backend, request.body()
    if not body.get("enforce_nonce"):
        return send_message(request)
    sent, whole = vars(backend).setdefault("nonces", {}), (request.path, quick_copy(body))
    now, first = utcnow().timestamp(), sent.get(body["nonce"])
    if first and first.whole != whole:
        log.error("One nonce went out with two bodies:\n%s\n%s", first.whole, whole)  # This fails the audit.
    if not first or now > first.at + NONCE_SECONDS:
        first = sent[body["nonce"]] = SimpleNamespace(at=now, whole=whole, answer=send_message(request))
    return quick_copy(first.answer)


router._ROUTES["POST"] = [
    (path, _send_once if handler is send_message else handler) for path, handler in router._ROUTES["POST"]
]


class Simulation(simcord.Env):
    """SimCord, but a timer more than a second away never rings in real time, however slow the machine."""

    closing = False  # A bot that is closing waits for its tasks in real time.

    def _schedule_timer(self, record, *details):
        super()._schedule_timer(record, *details)
        if record.real_handle and record.when > self._virtual_time + 1 and not self.closing:
            record.real_handle.cancel()


def raw_click(env, user, message, custom_id, values=None):
    """Click without waiting, whether or not the button is still there."""
    backend = env.backend
    data = {"custom_id": custom_id, "component_type": 2 if values is None else 3}
    record, payload = base_payload(
        backend,
        type=3,
        channel_id=message.channel_id,
        guild_id=backend.channels[message.channel_id].guild_id,
        user_id=user.id,
        data=data if values is None else {**data, "values": values},
    )
    payload["message"] = dict(message_payload(backend, message))
    record.source_message_id = message.id
    backend.emit("INTERACTION_CREATE", payload)
    return simcord.InteractionResult(env, record)


def raw_command(env, user, channel_id, name, **options):
    """Send a subcommand of /fives without waiting, and without SimCord's checks on its options."""
    backend = env.backend
    kinds = {str: 3, int: 4, bool: 5}
    given = [{"name": key, "type": kinds[type(value)], "value": value} for key, value in options.items()]
    record, payload = base_payload(
        backend,
        type=2,
        channel_id=channel_id,
        guild_id=backend.channels[channel_id].guild_id,
        user_id=user.id,
        data={
            "id": "1",
            "name": "fives",
            "type": 1,
            "options": [{"name": name, "type": 1, "options": given}],
        },
    )
    backend.emit("INTERACTION_CREATE", payload)
    return simcord.InteractionResult(env, record)


def as_the_bot(env, call):
    """SimCord waits only for the tasks that it knows to be the bot's."""
    with env._bot_scope():
        call()


async def close_bot(env):
    """On the simulation's clock. On the machine's, the bot would take the difference for a leap."""
    env.closing = True
    with env._bot_scope():
        await env.bot.close()
    env.closing = False
