"""Jobs on one phrase table."""
