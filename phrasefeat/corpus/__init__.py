"""Jobs on tokenised text, one sentence a line."""
