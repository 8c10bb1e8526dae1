"""Run by the Windows package's own Python, with a copy of tests/home/master.py beside it."""

import asyncio
import runpy
from pathlib import Path
from unittest.mock import patch

from platformdirs import user_documents_path

at_home = runpy.run_path(str(Path(__file__).with_name("master.py")))["at_home"]


async def main() -> None:
    async with at_home() as master:
        await master.press("f2")
        await master.click("Новая игра")
        await master.type("Тихая гавань")
        await master.click("Проверить игру")
        with patch("os.startfile") as explorer:  # Wine's would stay open for ever
            await master.click("Печать")
        assert master.app.query_one("ProgressBar").percentage == 1, ascii(master.told)
    folder = user_documents_path() / "larp-terminal/Тихая гавань/pdf"
    assert Path(explorer.call_args.args[0]) == folder
    deck = sorted(folder.glob("*.pdf"))
    assert deck
    assert all(it.read_bytes().rstrip().endswith(b"%%EOF") for it in deck)
    print("Printed", *(it.name for it in deck))


asyncio.run(main())
