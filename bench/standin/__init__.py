"""A loopback stand-in for Discord's gateway and HTTP API, for a real bot process to connect to.

It models what costs time: latency, late deliveries, rate limits, deadlines, and tokens that expire.
It also models who is notified, and what Discord refuses: removed buttons, uploads, DMs, and places that the
bot is not in. Of a message's form it checks only the Components V2 flag, and that it has the files it shows.
"""

from bench.standin.faults import Fault
from bench.standin.interactions import Answer, Interaction
from bench.standin.limits import Conditions
from bench.standin.server import StandIn
from bench.standin.world import Channel, Message, Person, Push

__all__ = ["Answer", "Channel", "Conditions", "Fault", "Interaction", "Message", "Person", "Push", "StandIn"]
