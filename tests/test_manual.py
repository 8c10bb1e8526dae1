"""The manual's examples and links are true."""

import re
import shlex
from pathlib import Path

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md"] + [
    page for folder in ("terminal", "cards", "deploy") for page in (ROOT / folder).rglob("*.md")
]


def test_every_link_leads_somewhere_and_every_page_is_listed():
    links = {
        page: {
            (page.parent / to).resolve()
            for to in re.findall(r"\]\(([^)#:]+)[)#]", page.read_text())
        }
        for page in PAGES
    }
    assert [target for targets in links.values() for target in targets if not target.exists()] == []
    assert {page.resolve() for page in PAGES[1:]} <= links[PAGES[0]]


def test_the_commands_page_shows_real_output(cli):
    text = (ROOT / "terminal" / "cli" / "README.md").read_text()
    examples = re.findall(r"^\$ larp-terminal (.*)\n([^$`]*)", text, re.MULTILINE)
    assert examples
    for line, output in examples:
        assert cli(*shlex.split(line)).out == output
