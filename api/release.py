"""The release that the API reports."""

from importlib.metadata import version

VERSION = version("quantik-tablebase")
