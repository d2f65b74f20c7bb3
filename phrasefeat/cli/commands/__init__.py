"""One module a command, or a family of commands. Importing a module registers them."""
