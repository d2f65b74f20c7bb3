"""The multiword names of a corpus: the list ``NE``."""
