"""The HTML pages that Kickdoor writes. Whatever is put into one is escaped."""

SIGNATURE = r'<!doctype html>\n<html lang="[\w-]+">\n<meta name="generator" content="Kickdoor">'


def render(template: str, **values: object) -> str:
    import jinja2

    environment = jinja2.Environment(
        loader=jinja2.PackageLoader(__name__, ""),
        autoescape=True,
        trim_blocks=True,
        lstrip_blocks=True,
        undefined=jinja2.StrictUndefined,
    )
    return environment.get_template(template).render(values)
