"""Why a document is skipped."""

from kb.errors import InputError


class Unreadable(InputError):
    """Its message is a short reason, such as "encrypted", under which the summary counts the document."""
