"""What the programs in bin/ do: they stand in for steps of a Moses pipeline."""
