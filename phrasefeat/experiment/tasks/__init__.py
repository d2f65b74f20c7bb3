"""The steps that are Python functions. Each runs in its step's folder, in a process of its own."""
