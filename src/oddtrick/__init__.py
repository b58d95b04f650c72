"""The rules and odds of trick-taking card games.

The supported interface is the `oddtrick` command, the config and the datasets. Every module is internal.
"""

__version__ = "0.1.0"
