"""Cuts the fonts here from Debian's fonts-noto-core and fonts-noto-cjk, to the tests' letters.

Run `python -m tests.fonts.cut` after adding a letter to tests/scripts.py.
"""

from pathlib import Path

import uharfbuzz as hb

from tests.scripts import CHINESE, FONTS, SENTENCES, WORDS

for script, target in FONTS.items():
    [source] = Path("/usr/share/fonts").rglob(f"{target.stem}.tt[fc]")
    wanted = hb.SubsetInput()
    wanted.unicode_set.update(set(map(ord, " ".join([*WORDS[script], SENTENCES[script], CHINESE]))))
    wanted.flags = hb.SubsetFlags.NO_HINTING
    target.write_bytes(hb.subset(hb.Face(hb.Blob.from_file_path(source)), wanted).blob.data)
