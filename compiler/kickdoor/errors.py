"""The one exception that users of Kickdoor meet."""


class KickdoorError(Exception):
    """Something is wrong with the input. The message says what, and what to do about it."""
