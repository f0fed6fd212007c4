"""Times whole games between bots, beside OpenSpiel's C++ bots playing random backgammon.

Each contender runs for about the same time in each of several rounds, and its best round counts, so
that a moment's load on the machine favours nobody. Sandtable is timed as a whole process.
"""

import argparse
import json
import os
import subprocess
import sys
import time
from dataclasses import dataclass

import pyspiel

LEAST_SCALING = 1.8
MOST_MEGABYTES = 200
MEMORY_RUNS = [("bulge", 4000), ("meeting-1000", 600), ("tank-battle", 2000)]


@dataclass(frozen=True)
class Run:
    games: int
    inputs: int
    seconds: float
    megabytes: float = 0


@dataclass(frozen=True)
class Target:
    scenario: str
    bot: str
    counts: str
    times_openspiel: float


TARGETS = [
    Target("crossroads", "random", "inputs", 6),
    Target("bulge", "random", "inputs", 2),
    Target("bulge", "quick", "games", 0.8),
    Target("crossroads", "quick", "games", 1.3),
    Target("meeting-1000", "quick", "games", 0.16),
]


def backgammon(seconds: float) -> Run:
    game = pyspiel.load_game("backgammon")
    bots = [pyspiel.make_uniform_random_bot(player, player + 1) for player in range(2)]
    games = steps = 0
    started = time.perf_counter()
    while time.perf_counter() - started < seconds:
        state = game.new_initial_state()
        pyspiel.evaluate_bots(state, bots, games)
        games, steps = games + 1, steps + state.move_number()
    return Run(games, steps, time.perf_counter() - started)


def simulate(binary: str, scenario: str, bot: str, games: int, threads: int = 1) -> Run:
    flags = ["--games", str(games), "--players", f"{bot},{bot}", "--threads", str(threads)]
    started = time.perf_counter()
    with subprocess.Popen(
        [binary, "simulate", scenario, *flags, "--json"], stdout=subprocess.PIPE
    ) as child:
        assert child.stdout
        output = child.stdout.read()
        peak = os.wait4(child.pid, 0)[2].ru_maxrss
    seconds = time.perf_counter() - started
    # macOS counts bytes, and Linux kilobytes.
    megabytes = peak / (1e6 if sys.platform == "darwin" else 1e3)
    return Run(games, json.loads(output)["inputs"], seconds, megabytes)


def games_in(seconds: float, binary: str, scenario: str, bot: str) -> int:
    games = 50
    # A short trial is mostly start-up, so a second one corrects its estimate.
    for _ in range(2):
        games = max(50, round(seconds * games / simulate(binary, scenario, bot, games).seconds))
    return games


def rate(runs: list[Run], counts: str) -> float:
    return max((run.inputs if counts == "inputs" else run.games) / run.seconds for run in runs)


def report(measure: str, figure: str, needed: str, holds: bool) -> bool:
    print(f"{measure:<44}{figure:>26}   {needed:<14}{'ok' if holds else 'SHORT'}", flush=True)
    return holds


def speeds(binary: str, rounds: int, seconds: float) -> list[bool]:
    sizes = {it: games_in(seconds, binary, it.scenario, it.bot) for it in TARGETS}
    peer: list[Run] = []
    ours: dict[Target, list[Run]] = {target: [] for target in TARGETS}
    for _ in range(rounds):
        peer.append(backgammon(seconds))
        for it in TARGETS:
            ours[it].append(simulate(binary, it.scenario, it.bot, sizes[it]))
    print(
        f"OpenSpiel: {rate(peer, 'inputs'):,.0f} steps and {rate(peer, 'games'):,.0f} games a second"
    )
    verdicts = []
    for it, runs in ours.items():
        own = rate(runs, it.counts)
        times = own / rate(peer, it.counts)
        measure = f"{it.scenario}, {it.bot}, {it.counts} a second"
        figure, needed = f"{own:,.0f} = {times:.3g} times", f"at least {it.times_openspiel}"
        verdicts.append(report(measure, figure, needed, times >= it.times_openspiel))
    return verdicts


def scaling(binary: str, scenario: str, rounds: int, seconds: float) -> bool:
    games = games_in(2 * seconds, binary, scenario, "quick")
    pairs = [[simulate(binary, scenario, "quick", games, n) for n in (1, 2)] for _ in range(rounds)]
    one, two = (rate(list(runs), "games") for runs in zip(*pairs))
    measure, needed = f"{scenario}, two threads against one", f"at least {LEAST_SCALING}"
    return report(measure, f"{two / one:.2f} times", needed, two / one >= LEAST_SCALING)


def memory(binary: str, scenario: str, games: int) -> bool:
    few, many = (simulate(binary, scenario, "quick", n, 2).megabytes for n in (games // 10, games))
    measure = f"{scenario}, peak of {games // 10} and {games} games"
    figure, needed = f"{few:.0f} and {many:.0f} MB", f"under {MOST_MEGABYTES}"
    return report(measure, figure, needed, many < MOST_MEGABYTES)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("binary")
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--seconds", type=float, default=2, help="for each contender in a round")
    args = parser.parse_args()
    verdicts = speeds(args.binary, args.rounds, args.seconds)
    verdicts += [
        scaling(args.binary, it, args.rounds, args.seconds) for it in ("bulge", "crossroads")
    ]
    verdicts += [memory(args.binary, scenario, games) for scenario, games in MEMORY_RUNS]
    return 0 if all(verdicts) else 1


if __name__ == "__main__":
    sys.exit(main())
