"""Failures that a person can act on."""

from analytics.errors import CagesideError

__all__ = ["CagesideError", "FeedError", "Unreachable"]


class FeedError(CagesideError):
    """An outside source is down, or sent something unusable."""


class Unreachable(CagesideError):
    """Discord or PostgreSQL can't be reached for now. A starting bot waits and tries again."""
