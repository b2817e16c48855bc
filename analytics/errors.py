"""What the library raises when it refuses something."""


class CagesideError(Exception):
    """A failure that the user can act on.

    Its text is shown as it stands: a plain sentence that names the cause and the remedy.
    """


class DataError(CagesideError, ValueError):
    """A file or a table is missing, damaged, or not what it should be."""


class InvalidArgument(CagesideError, ValueError):
    """A question that has no honest answer, such as a bout of seven rounds."""
