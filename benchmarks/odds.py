"""Times `sandtable odds` and icepool on the same questions, and checks that they agree.

Each is timed as a whole process, by the processor time that it uses, so start-up and JSON count and
other work on the machine does not.
"""

import argparse
import json
import random
import resource
import subprocess
import sys
from collections.abc import Callable
from itertools import zip_longest
from pathlib import Path
from typing import Any

Json = dict[str, Any]

LEAST_SPEED_UP = 50
SLOWEST_MELEE_MS = 50
TOLERANCE = 1e-9
QUALITIES = ["inexperienced", "regular", "veteran"]
COVERS = ["none", "soft", "hard"]
ICEPOOL = [sys.executable, "-B", str(Path(__file__).with_name("with_icepool.py"))]

rng = random.Random(1944)


def bolt_action(action: str, **fields: object) -> Json:
    return {"game": "bolt-action", "action": action, **fields}


def shoot_men() -> Json:
    weapons = {"rifle": rng.randint(3, 10), "smg": rng.randint(0, 3), "lmg": rng.randint(0, 1)}
    target = {"men": rng.randint(2, 12), "quality": rng.choice(QUALITIES)}
    return bolt_action(
        "shoot",
        attacker={"weapons": weapons, "pins": rng.randint(0, 1)},
        target={**target, "pins": rng.randint(0, 3), "down": rng.random() < 0.3},
        range=rng.randint(3, 24),
        order=rng.choice(["fire", "advance"]),
        cover=rng.choice(COVERS),
    )


def shoot_armour() -> Json:
    return bolt_action(
        "shoot",
        attacker={"weapons": {rng.choice(["light", "medium", "heavy"]) + "-at-gun": 1}},
        target={"damage_value": rng.randint(7, 10), "quality": rng.choice(QUALITIES)},
        range=rng.randint(7, 48),
        facing=rng.choice(["front", "side", "rear"]),
        cover=rng.choice(COVERS),
    )


def melee() -> Json:
    def side() -> Json:
        return {
            "weapons": {"rifle": rng.randint(3, 9), "smg": rng.randint(0, 2)},
            "quality": rng.choice(QUALITIES),
            "traits": ["fanatics"] if rng.random() < 0.125 else [],
        }

    defended = rng.random() < 0.4
    return bolt_action("assault", attacker=side(), target=side(), defensive_position=defended)


def order_test() -> Json:
    unit = {"men": 10, "pins": rng.randint(1, 6), "quality": rng.choice(QUALITIES)}
    return bolt_action("order-test", unit=unit, commissar_within_6=rng.random() < 0.3)


def hexes(action: str) -> Json:
    def squad() -> Json:
        return {"figures": rng.choices(["regular", "elite"], k=rng.randint(2, 4))}

    target = {**squad(), "terrain": rng.choice(["clear", "rough", "woods", "building"])}
    units = {"attacker": squad(), "target": target}
    return {"game": "tide-of-iron", "action": action, "range": rng.randint(1, 8), **units}


# Each kind of question, with as many as the tests' worked cases have of it.
KINDS: dict[str, tuple[Callable[[], Json], int]] = {
    "Bolt Action: shot at men": (shoot_men, 37),
    "Bolt Action: shot at armour": (shoot_armour, 7),
    "Bolt Action: melee": (melee, 8),
    "Bolt Action: order test": (order_test, 10),
    "Tide of Iron: fire": (lambda: hexes("fire"), 38),
    "Tide of Iron: assault": (lambda: hexes("assault"), 6),
}


def run(command: list[str], questions: list[Json], tries: int) -> tuple[float, list[Json]]:
    """The least processor time of `tries` runs, in seconds, and the answers."""

    def used() -> float:
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        return usage.ru_utime + usage.ru_stime

    lines = "".join(json.dumps(question) + "\n" for question in questions).encode()
    times = []
    for _ in range(tries):
        before = used()
        output = subprocess.run(command, input=lines, stdout=subprocess.PIPE, check=True).stdout
        times.append(used() - before)
    return min(times), [json.loads(line) for line in output.splitlines()]


def agrees(expected: Any, found: Any) -> bool:
    if isinstance(expected, dict):
        return all(agrees(value, found[key]) for key, value in expected.items())
    if isinstance(expected, list):
        return all(agrees(*pair) for pair in zip_longest(expected, found, fillvalue=0))
    return bool(abs(expected - found) <= TOLERANCE)


def race(name: str, sandtable: list[str], questions: list[Json]) -> float:
    ours, found = run(sandtable, questions, tries=3)
    theirs, expected = run(ICEPOOL, questions, tries=1)
    for question, one, other in zip(questions, expected, found, strict=True):
        if not agrees(one, other):
            sys.exit(f"The answers differ.\n{question}\nicepool: {one}\nsandtable: {other}")
    each = [f"{seconds / len(questions) * 1e6:9.1f} µs" for seconds in (ours, theirs)]
    print(f"{name:28} {len(questions):9} {each[0]} {each[1]} {theirs / ours:7.0f}x", flush=True)
    return theirs / ours


def slowest_melee(sandtable: list[str]) -> float:
    """In milliseconds. Fanatics make a melee longest, and each of the rest adds dice or outcomes."""
    times = []
    for rules in ["3e", "2e"]:
        for quality in QUALITIES:
            for traits in [["fanatics"], ["fanatics", "tough-fighters"]]:
                side = {"men": 100, "quality": quality, "traits": traits}
                side["characteristic"] = "tough-as-old-boots"
                question = bolt_action("assault", rules=rules, attacker=side, target=side)
                times.append(run(sandtable, [question], tries=3)[0])
    return max(times) * 1000


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("binary")
    parser.add_argument("--sets", type=int, default=50, help="how many of each worked case")
    parser.add_argument("--kinds", action="store_true", help="also time each kind by itself")
    arguments = parser.parse_args()
    sandtable = [arguments.binary, "odds", "-", "--json"]
    kinds = {
        name: [make() for _ in range(count * arguments.sets)]
        for name, (make, count) in KINDS.items()
    }
    print(f"{'':28} {'questions':>9} {'sandtable':>12} {'icepool':>12} {'faster':>8}")
    for name, questions in kinds.items() if arguments.kinds else []:
        race(name, sandtable, questions)
    speed_up = race("All", sandtable, [each for kind in kinds.values() for each in kind])
    melee_ms = slowest_melee(sandtable)
    print(f"The slowest melee of 100 men a side takes {melee_ms:.1f} ms.")
    if speed_up >= LEAST_SPEED_UP and melee_ms < SLOWEST_MELEE_MS:
        return 0
    print(f"The targets are {LEAST_SPEED_UP}x and {SLOWEST_MELEE_MS} ms.", file=sys.stderr)
    return 1


if __name__ == "__main__":
    sys.exit(main())
