"""Benchmarks. Run one from the checkout: ``python -m benchmarks.add_count --help``."""
