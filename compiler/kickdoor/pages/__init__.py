"""The HTML pages that Kickdoor writes. Whatever is put into one is escaped."""

import re
import shlex
from functools import cache
from typing import TYPE_CHECKING

from kickdoor import files

if TYPE_CHECKING:
    import jinja2

SIGNATURE = r'<!doctype html>\n<html lang="[\w-]+">\n<meta name="generator" content="Kickdoor">'

_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


def render(template: str, **values: object) -> str:
    return _environment().get_template(template).render(values)


@cache
def _environment() -> "jinja2.Environment":
    import jinja2

    environment = jinja2.Environment(
        loader=jinja2.PackageLoader(__name__, ""),
        autoescape=True,
        finalize=_inert,
        trim_blocks=True,
        lstrip_blocks=True,
        undefined=jinja2.StrictUndefined,
    )
    environment.filters.update(
        shareable=files.shareable, shareable_command=_shareable_command, with_code=_with_code
    )
    return environment


def _shareable_command(command: str) -> str:
    return shlex.join(map(files.shareable, shlex.split(command)))


def _with_code(text: str) -> object:
    """What a message has in backticks is set as code."""
    from markupsafe import Markup, escape

    return Markup(re.sub("`([^`]+)`", r"<code>\1</code>", str(escape(text))))


def _inert(value: object) -> object:
    """A page may be printed to a terminal or a log, which a card must not steer either."""
    from markupsafe import Markup, escape

    text = _CONTROL.sub("\ufffd", str(escape(value)))
    return Markup(text.replace("::", "&#58;&#58;").replace("##[", "##&#91;"))
