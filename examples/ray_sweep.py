#!/usr/bin/env python3
"""How the chance of a magic marker grows with the unicorn horns in a pile, on a local cluster."""

import argparse

from loopback_ray import loopback_cluster

import polyrules.ray


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--trials", type=int, default=10**6, help="a point; default: %(default)s")
    parser.add_argument("--plot", metavar="FILE", help="an image to save")
    arguments = parser.parse_args()

    scenario = {"piles": [{"items": [{"name": "unicorn horn"}]}], "actions": [{"zap_piles": {}}]}
    grid: dict[str, list[int] | list[str]] = {
        "piles[0].items[0].copies": [1, 2, 4, 8],
        "piles[0].items[0].buc": ["blessed", "uncursed", "cursed"],
    }
    with loopback_cluster(nodes=2):
        result = polyrules.ray.sweep(
            scenario, grid, trials=arguments.trials, seed=1, goals=["magic marker"], progress=True
        )
    print(result)
    if arguments.plot:
        result.plot().savefig(arguments.plot)


if __name__ == "__main__":
    main()
