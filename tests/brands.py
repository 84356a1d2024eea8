"""A dark brand with a font and a logo of its own."""

import shutil
from pathlib import Path

import matplotlib
from PIL import Image

FONTS = Path(matplotlib.get_data_path(), "fonts/ttf")
DARK = """\
color:
  palette: {night: "#101826", gold: "#ffb000"}
  background: night
  primary: gold
logo: {medium: {light: absent.png, dark: art/logo.png}}
typography:
  fonts:
    - family: Acme Serif
      source: file
      files: [{path: art/a.ttf}, {path: art/b.ttf, weight: bold}]
    - {family: Lobster, source: google}
  base: Acme Serif
  headings: Lobster
"""


def dark_brand(folder, name="_brand.yml"):
    (folder / "art").mkdir(parents=True)
    shutil.copy(FONTS / "DejaVuSerif.ttf", folder / "art/a.ttf")
    shutil.copy(FONTS / "DejaVuSerif-Bold.ttf", folder / "art/b.ttf")
    Image.new("RGB", (3000, 1000), "#ff00ff").save(folder / "art/logo.png")
    (folder / name).write_text(DARK)
    return folder / name
