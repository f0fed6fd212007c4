"""Answers the benchmark's questions with icepool, as one of its users would.

Reads JSON Lines on standard input and writes an answer a line. It knows only the rules that those
questions call for, and was written from the rules rather than from Sandtable's code.
"""

import json
import sys
from functools import cache
from typing import Any

import icepool
from icepool import Die, d6

Json = dict[str, Any]

GRADES = {"inexperienced": 0, "regular": 1, "veteran": 2}
# Range, shots and whether it is an Assault weapon.
SMALL_ARMS = {"rifle": (24, 1, False), "smg": (12, 2, True), "lmg": (36, 4, False)}
# Range and Pen.
GUNS = {"light-at-gun": (48, 4), "medium-at-gun": (60, 5), "heavy-at-gun": (72, 6)}
SAVES = {"none": 7, "soft": 5, "hard": 4}
COVER_DICE = {"clear": 0, "rough": 1, "woods": 2, "building": 3}
FIREPOWER = {"regular": 1, "elite": 2}


def successes(dice: int, need: int) -> Die[int]:
    return dice @ (d6 >= need)


def chances(die: Die[int]) -> list[float]:
    return [float(die.probability(k)) for k in range(die.max_outcome() + 1)]


def chance(die: Die[Any], outcome: object = True) -> float:
    return float(die.probability(outcome))


def fails_check(unit: Json, pins: int) -> Die[bool]:
    return 2 @ d6 > max(2, 8 + GRADES[unit["quality"]] - pins)


def shoot_men(question: Json) -> Json:
    firer, target, inches = question["attacker"], question["target"], question["range"]
    hits: Die[int] = Die([0])
    for weapon, count in firer["weapons"].items():
        reach, shots, assault = SMALL_ARMS[weapon]
        moving = question["order"] == "advance" and not assault
        if inches <= reach:
            hits += successes(count * shots, 4 - 2 * (inches <= 6) + moving + (firer["pins"] > 0))
    save = SAVES[question["cover"]] - 2 * (target["down"] and inches > 6)
    falls = (d6 >= 3 + GRADES[target["quality"]]) & (d6 < save)
    casualties = (hits @ falls).clip(None, target["men"])

    def is_destroyed(lost: int) -> Die[bool] | bool:
        if lost == target["men"]:
            return True
        return fails_check(target, target["pins"] + 1) if 2 * lost >= target["men"] else False

    return {
        "pins": chances(hits.clip(None, 1)),
        "casualties": chances(casualties),
        "destroyed": chance(casualties.map(is_destroyed)),
    }


def shoot_armour(question: Json) -> Json:
    target, inches = question["target"], question["range"]
    reach, pen = GUNS[next(iter(question["attacker"]["weapons"]))]
    pen += ["front", "side", "rear"].index(question["facing"]) - (2 * inches > reach)

    def level(hit: bool, face: int, unsaved: bool) -> str:
        margin = face + pen - target["damage_value"]
        if not hit or not unsaved or face == 1 or margin < 0:
            return "none"
        return "superficial" if margin == 0 else "full" if margin < 3 else "massive"

    def results(rows: list[Die[int]], pins: int, immobilised: bool) -> Die[bool] | bool:
        def apply(row: int) -> Die[bool] | bool:
            if row >= 4 or row == 2 and immobilised:
                return True
            rest = results(rows[1:], pins + 1, immobilised or row == 2)
            return fails_check(target, pins + 1).if_else(True, rest) if row == 3 else rest

        return rows[0].map(apply) if rows else False

    rolls = {"none": [], "superficial": [d6 - 3], "full": [d6], "massive": [d6, d6]}
    damage = icepool.map(level, d6 >= 3, d6, d6 < SAVES[question["cover"]])
    destroyed = damage.map(lambda result: results(rolls[result], 1, False))
    return {
        "damage": {result: chance(damage, result) for result in rolls},
        "destroyed": chance(destroyed),
    }


def melee(question: Json) -> Json:
    sides = [question["attacker"], question["target"]]
    fanatical = ["fanatics" in side["traits"] for side in sides]

    def kills(side: int, men: int, enemies: int) -> Die[int]:
        blow = d6 >= 3 + GRADES[sides[1 - side]["quality"]]
        tough = min(men, sides[side]["weapons"]["smg"])
        return ((men - tough) @ blow + tough @ (blow | blow)).clip(None, enemies)

    def result(men: tuple[int, int], lost: tuple[int, int]) -> tuple[int, int]:
        left = [men[0] - lost[0], men[1] - lost[1]]
        holds = [fanatical[side] and (left[side] > 1 or left[1 - side] == 0) for side in (0, 1)]
        stay = [0 if lost[s] > lost[1 - s] and not holds[s] else left[s] for s in (0, 1)]
        return stay[0], stay[1]

    @cache
    def fight(a: int, b: int) -> Die[str]:
        if a == 0 or b == 0:
            return Die(["attacker_wins" if a else "defender_wins" if b else "both_destroyed"])

        def after(x: int, y: int) -> Any:
            return fight(*result((a, b), (x, y))) if x or y else icepool.Reroll

        return icepool.map(after, kills(1, b, a), kills(0, a, b))

    a, b = (sum(side["weapons"].values()) for side in sides)

    def reply(x: int) -> Die[str]:
        return kills(0, a - x, b).map(lambda y: fight(*result((a, b), (x, y))))

    ends = kills(1, b, a).map(reply) if question["defensive_position"] else fight(a, b)
    return {end: chance(ends, end) for end in ["attacker_wins", "defender_wins", "both_destroyed"]}


def order_test(question: Json) -> Json:
    unit = question["unit"]
    need = 8 + GRADES[unit["quality"]] - unit["pins"]
    roll = 2 @ d6
    if question["commissar_within_6"]:
        roll = roll.reroll(lambda total: total > need, depth=1)
    return {"pass": chance(roll <= need), "fubar": chance(roll, 12)}


def firepower(squad: Json) -> int:
    return sum(FIREPOWER[figure] for figure in squad["figures"])


def hex_fire(question: Json) -> Json:
    target, hexes = question["target"], question["range"]
    need = 4 if hexes == 1 else 5 if hexes <= 4 else 6
    cover = COVER_DICE[target["terrain"]] + target["figures"].count("elite")
    hits = (successes(firepower(question["attacker"]), need) - successes(cover, 5)).clip(0, None)
    figures = len(target["figures"])
    left = hits.map(lambda h: 0 if h >= 4 else figures - (h >= 2))
    states = ["ready", "pinned", "pinned", "disrupted"]
    state = hits.map(lambda h: "removed" if h >= 4 or h >= 2 and figures == 1 else states[h])
    return {
        "hits": chances(hits),
        "figures_left": chances(left),
        "state": {name: chance(state, name) for name in [*states, "removed"]},
    }


def hex_assault(question: Json) -> Json:
    target = question["target"]
    cover = successes(COVER_DICE[target["terrain"]], 5)
    scored = (successes(firepower(question["attacker"]), 4) - cover).clip(0, None)
    taken = successes(firepower(target), 4)
    wins = icepool.map(lambda x, y: x > y or x >= len(target["figures"]), scored, taken)
    return {"attacker_wins": chance(wins)}


def answer(question: Json) -> Json:
    match question["game"], question["action"]:
        case "bolt-action", "shoot" if "damage_value" in question["target"]:
            return shoot_armour(question)
        case "bolt-action", "shoot":
            return shoot_men(question)
        case "bolt-action", "assault":
            return melee(question)
        case "bolt-action", _:
            return order_test(question)
        case _, "fire":
            return hex_fire(question)
        case _:
            return hex_assault(question)


if __name__ == "__main__":
    for line in sys.stdin:
        print(json.dumps(answer(json.loads(line))))
