"""Faults and mistakes, one at a time and at random."""

from tests.support.club import controls, moves
from tests.support.simulated import raw_click, raw_command


class Mischief:
    def __init__(self, club, rng, players, clock):
        self.club, self.rng, self.players = club, rng, players
        self.old_buttons = []
        self.waits = [20, 50, 100] if clock == "live" else [20, 13 * 3600, 25 * 3600]

    def messages(self):
        club = self.club
        return [*club.public(), *(m for p in self.players for m in (*club.dms(p), *club.privately(p)))]

    async def move(self):
        offers = [
            (p, m, key)
            for p in self.players
            for m in self.club.dms(p) + self.club.privately(p)
            for key in moves(m).values()
        ]
        if offers:
            self.old_buttons.append(self.rng.choice(offers))
            await self.club.click(*self.old_buttons[-1])

    async def click_several_at_once(self):
        for player, message, custom_id in self.rng.choices(self.old_buttons, k=3) if self.old_buttons else ():
            if message in self.messages():
                raw_click(self.club.env, player, message, custom_id)
        player = self.rng.choice(self.players)
        name = self.rng.choice(["hand", "table", "stand", "beg", "run", "new"])
        raw_command(self.club.env, player, self.club.channel.id, name)
        await self.club.settle()

    async def press_a_public_button(self):
        pressable = [(m, key) for m in self.club.public() for key in controls(m)]
        if pressable:
            await self.club.click(
                self.rng.choice([*self.players, self.club.mod]), *self.rng.choice(pressable)
            )

    async def fail_requests(self):
        status, code = self.rng.choice([(429, 0), (500, 0), (503, 0), (403, 50013), (400, 50083)])
        self.club.env.inject_error("*", "/channels/*", status=status, code=code, times=self.rng.randint(1, 3))

    async def kill_a_token(self):
        self.club.env.inject_error("PATCH", "/webhooks/*", status=401, code=50027, times=1)

    async def delete_a_message(self):
        if messages := self.messages():
            message = self.rng.choice(messages)
            self.club.backend.delete_message(message.channel_id, message.id)
            await self.club.settle()

    async def chat(self):
        for _ in range(9):
            await self.club.mod.send(self.club.channel, "chatter")

    async def wait(self):
        await self.club.wait(self.rng.choice(self.waits))

    async def restart(self):
        await (self.club.crash() if self.rng.random() < 0.5 else self.club.restart(down_for=4000))

    async def strike(self):
        others = [
            *(self.click_several_at_once, self.press_a_public_button, self.fail_requests, self.kill_a_token),
            *(self.delete_a_message, self.chat, self.wait, self.restart),
        ]
        await self.rng.choice([self.move] * 6 + others)()
