"""What every request to a feed shares."""

from http import HTTPStatus

from bot import __version__

USER_AGENT = f"Cageside/{__version__} (self-hosted Discord bot)"
REFUSALS = (HTTPStatus.FORBIDDEN, HTTPStatus.TOO_MANY_REQUESTS)  # Answered by backing off.
