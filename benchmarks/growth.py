"""Times the matrix's cases on a large input, against ten runs on a tenth of it."""

import statistics

from benchmarks.matrix import warmed_cases


def main() -> None:
    cases, _, tenth, large = warmed_cases(__doc__, gigabytes=10.5)
    print("| Case | A tenth, s | Whole, s | Time, tenfold | Peak MB | Memory, tenfold |")
    print("|---|" + "--:|" * 5)
    for case in cases:
        # Both sizes get as much of the clock, and at the same time, so that drift hits them alike.
        # Both are read from memory: left alone, only the small one would stay there.
        tenth.warm(case)
        parts = [tenth.time(case) for _ in range(5)]
        large.warm(case)
        whole = large.time(case)
        tenth.warm(case)
        parts += [tenth.time(case) for _ in range(5)]
        seconds, peak = statistics.mean(part.seconds for part in parts), max(part.megabytes for part in parts)
        print(
            f"| {case.name} | {seconds:.2f} | {whole.seconds:.2f} | {whole.seconds / seconds:.1f} "
            f"| {whole.megabytes:.0f} | {whole.megabytes / peak:.1f} |",
            flush=True,
        )


if __name__ == "__main__":
    main()
