"""Multiword-expression features and text preparation for Moses."""
