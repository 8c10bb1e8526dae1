"""The manual as web pages, since a master's laptop has nothing that shows Markdown."""

import html
import shutil
from pathlib import Path
from urllib.parse import unquote, urlsplit

from markdown_it import MarkdownIt
from mdit_py_plugins.anchors import anchors_plugin

_MARKDOWN = MarkdownIt().enable("table").use(anchors_plugin, max_level=6)
_PAGE = """\
<!doctype html>
<html lang="{language}">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width">
<title>{title}</title>
<style>
body {{ font: 17px/1.5 system-ui, sans-serif; max-width: 56em; margin: 2em auto; padding: 0 1em }}
table {{ border-collapse: collapse; display: block; overflow-x: auto }}
td, th {{ border: 1px solid #bbb; padding: .3em .6em; text-align: left; vertical-align: top }}
code, pre {{ background: #f2f2f2 }}
pre {{ padding: .6em; overflow-x: auto }}
img {{ max-width: 100% }}
</style>
{body}</html>
"""


def write(checkout: Path, folder: Path) -> None:
    """Write README.md and all that its links lead to."""
    waiting, seen = [checkout / "README.md"], set()
    while waiting:
        # A dead link is for the tests to report.
        if (source := waiting.pop().resolve()) in seen or not source.exists():
            continue
        seen.add(source)
        copy = folder / source.relative_to(checkout)
        copy.parent.mkdir(parents=True, exist_ok=True)
        if source.suffix == ".md":
            page, linked = _render(source)
            copy.with_suffix(".html").write_text(page, encoding="utf-8")
            waiting += linked
        elif source.is_dir():
            copy.mkdir(exist_ok=True)
            waiting += [it for it in source.iterdir() if it.is_file()]
        else:
            shutil.copy(source, copy)


def _render(page: Path) -> tuple[str, list[Path]]:
    tokens, linked = _MARKDOWN.parse(page.read_text(encoding="utf-8")), []
    for token in (child for it in tokens for child in it.children or ()):
        key = "src" if token.type == "image" else "href"
        link = urlsplit(str(token.attrs.get(key, "")))
        if link.path and not link.scheme:
            linked.append(page.parent / unquote(link.path))
            if link.path.endswith(".md"):
                token.attrs[key] = link._replace(path=f"{link.path[:-3]}.html").geturl()
    text = _PAGE.format(
        language="ru" if ".ru" in page.suffixes else "en",
        title=html.escape(next(it.content for it in tokens if it.type == "inline")),
        body=_MARKDOWN.renderer.render(tokens, _MARKDOWN.options, {}),
    )
    return text, linked
