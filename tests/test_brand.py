import sys
from itertools import combinations

import pytest
from brands import dark_brand
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image
from support import run

from slrreport import brand
from slrreport.charts.style import shades
from slrreport.errors import SlrError
from slrreport.quarto.look import as_json
from slrreport.quarto.project_files import EXTENSION

COLORS = st.binary(min_size=3, max_size=3).map(lambda channels: f"#{channels.hex()}")
ROLES = st.sampled_from(["background", "foreground", "primary", "secondary", "danger", "success"])


def read(tmp_path, text):
    (tmp_path / "house.yml").write_text(text)
    return brand.read(tmp_path / "house.yml")


def test_contrast_is_that_of_wcag():
    assert shades.contrast("#000000", "#ffffff") == pytest.approx(21)
    assert shades.contrast("#767676", "#ffffff") == pytest.approx(4.54, abs=0.005)


@given(st.dictionaries(ROLES, COLORS), st.lists(COLORS, max_size=4))
def test_any_brand_can_be_read(roles, palette):
    theme = shades.theme_of(roles, palette)
    assert theme.background == roles.get("background", "#ffffff")
    for color in (theme.ink, theme.muted):
        assert shades.contrast(color, theme.background) >= 4.5
    for color in (theme.accent, theme.contrast, theme.alarm, theme.good, *theme.series):
        assert shades.contrast(color, theme.background) >= 3
    assert len(theme.series) == 6


@pytest.mark.parametrize("background", ["#ffffff", "#101826"])
@pytest.mark.parametrize("primary", ["#d9480f", "#cc0000", "#0072b2", "#00835e"])
def test_a_concern_and_each_group_keep_a_colour_of_their_own(background, primary):
    theme = shades.theme_of({"primary": primary, "background": background})
    for one, other in combinations([theme.alarm, *theme.series[:4]], 2):
        assert shades.distance(one, other) >= 100


def test_colours_that_serve_are_kept_as_they_are(tmp_path):
    text = "color: {primary: {light: rebeccapurple, dark: pink}, foreground: '#222', link: red}"
    theme = read(tmp_path, text).theme
    assert (theme.accent, theme.series[0], theme.ink) == ("#663399", "#663399", "#222222")


def test_a_dark_brand_takes_its_dark_logo_at_a_small_size(tmp_path):
    look = brand.read(dark_brand(tmp_path))
    assert Image.open(look.logo).size == (720, 240)
    assert (look.theme.font, len(look.theme.font_files)) == ("Acme Serif", 2)
    assert (look.heading_font, look.heading_font_files) == ("Lobster", ())


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("color: [", "not valid YAML"),
        ("- a", "has the sections"),
        ("color:\n  primary: #ff0000", "in quotes"),
        ("colour: {primary: red}", "At colour: a brand has no such setting"),
        ("color: {primary: blurple}", '"blurple" is not a colour'),
        ("color: {palette: {a: b, b: a}}", "ircular"),
        ("logo: absent.png", "no logo absent.png"),
        ("logo: house.yml", "is not a logo"),
        ("logo: https://example.invalid/a.png", "on the network"),
        ("typography: {base: 'A\";}'}", "not the name of one font"),
        ("typography: {fonts: [{source: file}]}", "wrong form"),
        (
            "typography: {base: A, fonts: [{family: A, source: file, files: [{path: a.ttf}]}]}",
            "no font a.ttf",
        ),
    ],
)
def test_a_brand_that_cannot_serve_says_why(tmp_path, text, cause):
    with pytest.raises(SlrError, match=f"Cannot use house.yml. .*{cause}"):
        read(tmp_path, text)


def test_the_extension_has_the_plain_look_of_the_charts():
    assert (EXTENSION / "look.json").read_text() == as_json(brand.Look())


def test_no_brand_loads_no_library():
    code = (
        "import sys, slrreport.quarto.rendering as r; r.PLAIN.look('', None); print(*sys.modules)"
    )
    loaded = run(sys.executable, "-c", code).stdout.split()
    assert not {"brand_yml", "fontTools", "PIL", "yaml", "numpy"} & set(loaded)
