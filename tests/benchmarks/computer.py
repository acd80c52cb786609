"""How strong and how quick the computer players are. docs/computer.md has the method."""

import argparse
import sys

from tests.benchmarks import computer_apalabrados, computer_bolas


def main():
    parser = argparse.ArgumentParser(description="Measure the computer players.")
    parser.add_argument("--quick", action="store_true", help="fewer matches, wider intervals")
    parser.add_argument("--first-seed", type=int, default=0, help="tune from 1000000 upwards")
    options = parser.parse_args()
    bolas, apalabrados = (12, 16) if options.quick else (600, 500)

    def seeds(count):
        return range(options.first_seed, options.first_seed + count)

    print("Intervals are 95 %. Times are processor time.")
    targets = [
        *computer_bolas.measure(seeds(bolas)),
        *computer_apalabrados.measure(seeds(apalabrados)),
    ]
    missed = [target for target, stands in targets if not stands]
    for target in missed:
        print(f"MISSED {target}")
    print(f"{len(missed)} of {len(targets)} targets missed")
    return 1 if missed else 0


if __name__ == "__main__":
    sys.exit(main())
