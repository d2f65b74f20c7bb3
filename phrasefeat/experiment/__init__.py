"""The papers' protocol on Moses, as a Snakemake workflow."""
