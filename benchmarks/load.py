"""Puts a server under the load of many remote games at once, on loopback. It needs Linux's /proc.

Each seat keeps an event stream open, and takes the suggested choice after a random pause. Every
request passes the checks on links and rates, and the server writes to a real folder, so every
acknowledgement waits for the disk.
"""

import argparse
import asyncio
import json
import os
import random
import re
import sqlite3
import subprocess
import sys
import tempfile
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

Json = dict[str, Any]

PARTS = ["crowd", "busy", "long"]
SLOWEST_P99_MS = 50
MOST_MEGABYTES = 300
# The same work varies by about this much between two timings.
LONG_GAME_TOLERANCE = 1.15
SCENARIOS = ["bulge", "crossroads"]
BULGE = Path(__file__).parents[1] / "crates/sandtable-bolt-action/data/scenarios/bulge.toml"
STRONG_GAMES = 10
LONG_TURNS = 20
LONG_GAMES = 20
LONGEST_EVENT = 1 << 26

rng = random.Random(1944)


@dataclass
class Server:
    pid: int
    port: int
    host_key: str
    data: Path

    def seconds(self) -> float:
        """The processor time that it has used, its kernel time included."""
        fields = Path(f"/proc/{self.pid}/stat").read_text().rsplit(")", 1)[1].split()
        return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")

    def peak_megabytes(self) -> float:
        status = Path(f"/proc/{self.pid}/status").read_text()
        return int(status.split("VmHWM:")[1].split()[0]) * 1024 / 1e6

    def inputs(self) -> int:
        with closing(sqlite3.connect(self.data / "sandtable.db")) as database:
            return int(database.execute("SELECT count(step) FROM revisions").fetchone()[0])


@contextmanager
def serve(binary: Path) -> Iterator[Server]:
    # Beside the binary, since the system's temporary folder may be in memory.
    with tempfile.TemporaryDirectory(dir=binary.parent) as data:
        flags = ["--port", "0", "--json", "--no-open", "--data", data]
        with subprocess.Popen([binary, "serve", *flags], stdout=subprocess.PIPE) as process:
            try:
                assert process.stdout
                link = re.search(r":(\d+)/#/host/(\w+)", process.stdout.readline().decode())
                assert link, "the server did not start"
                yield Server(process.pid, int(link[1]), link[2], Path(data))
            finally:
                process.kill()


class Connection:
    """Just enough HTTP, so that the driver takes little of the processor from the server."""

    def __init__(self, server: Server, key: str) -> None:
        self.port, self.key = server.port, key

    async def __aenter__(self) -> Self:
        self.reader, self.writer = await asyncio.open_connection(
            "127.0.0.1", self.port, limit=LONGEST_EVENT
        )
        return self

    async def __aexit__(self, *_: object) -> None:
        self.writer.close()

    async def send(self, line: str, body: str = "") -> bytes:
        """Returns the head of the response, which must be a success."""
        head = f"{line}\r\nHost: 127.0.0.1\r\nAuthorization: Bearer {self.key}"
        self.writer.write(f"{head}\r\nContent-Length: {len(body)}\r\n\r\n{body}".encode())
        answer = await self.reader.readuntil(b"\r\n\r\n")
        if answer.split()[1] != b"200":
            raise RuntimeError(f"{line}: {answer!r} {await self.reader.read(999)!r}")
        return answer

    async def post(self, path: str, body: Json) -> Any:
        head = await self.send(f"POST {path} HTTP/1.1", json.dumps(body))
        length = int(head.split(b"content-length:")[1].split()[0])
        return json.loads(await self.reader.readexactly(length))

    async def updates(self, game: str) -> AsyncIterator[Json]:
        # HTTP/1.0, so that the stream does not come in chunks.
        await self.send(f"POST {game}/events HTTP/1.0")
        while True:
            _, _, data = (await self.reader.readuntil(b"\n\n")).partition(b"data: ")
            if data:
                event = json.loads(data)
                yield event.get("update", event)


Choose = Callable[[Json], Awaitable[Any]]


async def play(
    server: Server, source: Json, choose: Choose, waits: list[float], b: object = "person"
) -> None:
    """Plays one remote game to its end, adding each wait for an acknowledgement to `waits`."""
    seating = {"seats": {"a": "person", "b": b}, "remote": True}
    async with Connection(server, server.host_key) as host:
        made = await host.post("/api/games", {"source": source, "seating": seating})
    game = f"/api/games/{made['id']}"

    async def seat(key: str) -> None:
        async with Connection(server, key) as stream, Connection(server, key) as requests:
            async for update in stream.updates(game):
                if update["trouble"]:
                    raise RuntimeError(update["trouble"])
                if update["winner"]:
                    return
                if update["picture"]["prompt"]:
                    decision = await choose(update["picture"])
                    sent = time.perf_counter()
                    await requests.post(
                        f"{game}/decide", {"revision": update["revision"], "decision": decision}
                    )
                    waits.append(time.perf_counter() - sent)

    seats = [asyncio.create_task(seat(link["key"])) for link in made["links"][:-1]]
    try:
        await asyncio.gather(*seats)
    finally:
        for task in seats:
            task.cancel()


def suggestion(picture: Json) -> Any:
    return next(it["decision"] for it in picture["prompt"]["choices"] if not it["refusal"])


async def start_endless_lab_run(server: Server) -> None:
    plan = {
        "question": {"against": {"scenario": BULGE.read_text(), "preset": "2e"}},
        "rules": {},
        "bots": {"a": "quick", "b": "quick"},
        "games": 10**9,
        "seed": 1,
    }
    async with Connection(server, server.host_key) as host:
        await host.post("/api/lab/runs", {"game": "bolt-action", "plan": plan})


async def crowd(server: Server, games: int, seconds: float, pause: float, busy: bool) -> bool:
    """If the server is to be `busy`, a lab run and games against `strong` keep every core at work."""
    waits: list[float] = []
    strong = STRONG_GAMES if busy else 0
    if busy:
        await start_endless_lab_run(server)

    async def choose(picture: Json) -> Any:
        await asyncio.sleep(rng.uniform(0, 2 * pause))
        return suggestion(picture)

    async def table(index: int) -> None:
        await asyncio.sleep(warm_up * index / games)
        source = {"scenario": SCENARIOS[index % len(SCENARIOS)]}
        b = {"computer": "strong"} if index < strong else "person"
        while True:
            await play(server, source, choose, waits, b)

    warm_up = 5.0
    tables = [asyncio.create_task(table(index)) for index in range(games)]
    await asyncio.sleep(warm_up)
    waits.clear()
    used, stored = server.seconds(), server.inputs()
    failed, running = await asyncio.wait(tables, timeout=seconds)
    used, stored = server.seconds() - used, server.inputs() - stored
    for task in running:
        task.cancel()
    await asyncio.gather(*running, return_exceptions=True)
    for task in failed:
        print(f"error: {task.exception()!r}", file=sys.stderr)

    waits.sort()
    p50, p99, most = (1000 * waits[int(share * (len(waits) - 1))] for share in (0.5, 0.99, 1))
    megabytes = server.peak_megabytes()
    print(f"{games} games for {seconds:g} s, each with a decision every {pause:g} s on average")
    if busy:
        print(f"  {strong} of them against strong, beside a lab run")
    print(f"  {len(waits) / seconds:.0f} decisions and {stored / seconds:.0f} inputs a second")
    print(f"  errors: {len(failed)}")
    print(f"  acknowledged in: median {p50:.1f} ms, 99th percentile {p99:.1f}, most {most:.0f}")
    print(f"  peak memory: {megabytes:.0f} MB")
    if not busy:
        print(f"  processor time: {1000 * used / stored:.2f} ms an input")
    return not failed and p99 <= SLOWEST_P99_MS and megabytes < MOST_MEGABYTES


class Timed(Exception):
    """A game has played the turns that were wanted of it."""


async def long_games(server: Server) -> bool:
    """Times the first and the last tenth of long games in which every unit goes Down every turn, so
    that the two differ only in the history behind them. The two kinds are timed alternately, so
    that whatever else the machine does falls on both."""
    tenth = LONG_TURNS // 10
    # The last turn is left out, since the end of a game is unlike the start of a turn.
    starts = [1, LONG_TURNS - tenth]
    scenario = BULGE.read_text().replace("[mission]", f"[mission]\nturns = {LONG_TURNS}")
    seconds, inputs = [0.0, 0.0], [0, 0]

    async def game(kind: int) -> None:
        marks: list[tuple[float, int]] = []

        async def choose(picture: Json) -> Any:
            turn = re.match(r"Turn (\d+)", picture["progress"])
            if turn and int(turn[1]) == starts[kind] + tenth * len(marks):
                marks.append((server.seconds(), server.inputs()))
                if len(marks) == 2:
                    raise Timed
            decision = suggestion(picture)
            kinds = decision if isinstance(decision, dict) else {}
            if action := kinds.get("order", kinds.get("assault")):
                return {"order": {"unit": action["unit"], "order": "down"}}
            return "pass" if turn else decision

        with suppress(Timed):
            await play(server, {"scenario_file": scenario}, choose, [])
        seconds[kind] += marks[1][0] - marks[0][0]
        inputs[kind] += marks[1][1] - marks[0][1]

    for _ in range(LONG_GAMES):
        await game(0)
        await game(1)
    first, last = (1000 * used / count for used, count in zip(seconds, inputs))
    print(f"{LONG_GAMES} pairs of games of {LONG_TURNS} turns")
    print(f"  processor time: {first:.2f} ms an input in the first tenth, {last:.2f} in the last")
    return last <= LONG_GAME_TOLERANCE * first


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("binary", type=Path, help="the sandtable binary")
    parser.add_argument("--games", type=int, default=200)
    parser.add_argument("--seconds", type=float, default=90)
    parser.add_argument("--pause", type=float, default=1, help="mean seconds before a decision")
    parser.add_argument("--only", choices=PARTS)
    options = parser.parse_args()
    holds = True
    for part in [options.only] if options.only else PARTS:
        with serve(options.binary.resolve()) as server:
            if part == "long":
                holds &= asyncio.run(long_games(server))
            else:
                load = crowd(server, options.games, options.seconds, options.pause, part == "busy")
                holds &= asyncio.run(load)
    sys.exit(0 if holds else "A load target was missed.")


if __name__ == "__main__":
    main()
