"""The command line: arguments and printing only.

``--help`` loads every module here, so each imports the job itself inside its command.
"""
