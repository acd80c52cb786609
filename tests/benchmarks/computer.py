"""How strong and how quick the computer players are. See docs/contributors/computer.md."""

import argparse
import sys

from core.apalabrados.tiles import TILE_SETS
from tests.benchmarks import computer_apalabrados, computer_bolas
from tests.benchmarks.computer_people import FOR_TUNING, REPORTED

PARTS = "bolas", *TILE_SETS


def main():
    parser = argparse.ArgumentParser(description="Measure the computer players.")
    parser.add_argument("--quick", action="store_true", help="fewer matches, wider intervals")
    parser.add_argument("--first-seed", type=int, default=0, help="tune from 1000000 upwards")
    parser.add_argument("--only", nargs="+", choices=PARTS, default=PARTS, help="game or tiles")
    options = parser.parse_args()
    bolas, apalabrados = (8, 4) if options.quick else (600, 80)
    # Whoever tunes on other seeds meets other players too.
    people = FOR_TUNING if options.first_seed else REPORTED
    languages = [language for language in TILE_SETS if language in options.only]

    def seeds(count):
        return range(options.first_seed, options.first_seed + count)

    print("Intervals are 95 %. Times are processor time.")
    targets = list(computer_bolas.measure(seeds(bolas))) if "bolas" in options.only else []
    targets += computer_apalabrados.measure(seeds(apalabrados), people, languages)
    missed = [target for target, stands in targets if not stands]
    for target in missed:
        print(f"MISSED {target}")
    print(f"{len(missed)} of {len(targets)} targets missed")
    return 1 if missed else 0


if __name__ == "__main__":
    sys.exit(main())
