"""The repairs, each on the XML of one part."""

import posixpath
import re
from copy import deepcopy
from urllib.parse import unquote

from lxml import etree
from lxml.etree import QName, SubElement, _Element

from slrreport.quarto.office.archive import Parts
from slrreport.quarto.office.equations import as_text
from slrreport.quarto.office.names import A14, MC, M, W, as_part

WRITTEN = re.compile(
    r"ppt/(slides|notesSlides)/\w+\.xml|word/(document|footnotes|styles|settings)\.xml"
)
# The order that the schema demands, where Pandoc or Quarto keeps another.
ORDERS = {
    W + "settings": "writeProtection view zoom removePersonalInformation removeDateAndTime "
    "doNotDisplayPageBoundaries displayBackgroundShape printPostScriptOverText "
    "printFractionalCharacterWidth printFormsData embedTrueTypeFonts",
    M + "mcPr": "count mcJc",
    W + "pPr": "pStyle keepNext keepLines pageBreakBefore framePr widowControl numPr "
    "suppressLineNumbers pBdr shd tabs suppressAutoHyphens kinsoku wordWrap overflowPunct "
    "topLinePunct autoSpaceDE autoSpaceDN bidi adjustRightInd snapToGrid spacing ind "
    "contextualSpacing mirrorIndents suppressOverlap jc textDirection textAlignment "
    "textboxTightWrap outlineLvl divId cnfStyle rPr sectPr pPrChange",
    W + "tblPr": "tblStyle tblpPr tblOverlap bidiVisual tblStyleRowBandSize tblStyleColBandSize "
    "tblW jc tblCellSpacing tblInd tblBorders shd tblLayout tblCellMar tblLook tblCaption "
    "tblDescription tblPrChange",
}


def well_formed(parts: Parts) -> Parts:
    """In tables, titles and notes, Pandoc writes equations with a prefix that it never declares."""
    declared = f'<a14:m xmlns:a14="{A14[1:-1]}">'.encode()
    slides = (name for name in parts if WRITTEN.fullmatch(name))
    return parts | {name: parts[name].replace(b"<a14:m>", declared) for name in slides}


def repaired(parts: Parts) -> Parts:
    trees = {}
    for name, content in parts.items():
        if WRITTEN.fullmatch(name):
            # Pandoc ends a picture's text alternative with an empty line and its file's name.
            content = re.sub(rb'( descr="[^"]*)\n\n[^"\n]*"', rb'\1"', content)
            trees[name] = tree = etree.fromstring(content)
            _follow_schema(tree)
            _add_fallbacks(tree)
    return without_dead_links(parts | {name: as_part(tree) for name, tree in trees.items()})


def without_dead_links(parts: Parts) -> Parts:
    """Pandoc keeps a template's links to parts that it drops, such as printer settings."""
    return parts | {n: as_part(_live_links(n, parts)) for n in parts if n.endswith(".rels")}


def _live_links(name: str, parts: Parts) -> _Element:
    links = etree.fromstring(parts[name])
    folder, file = name.removesuffix(".rels").split("_rels/")
    for link in list(links):
        part = posixpath.normpath(posixpath.join("/", folder, unquote(link.get("Target"))))[1:]
        is_dead = link.get("TargetMode") != "External" and part not in parts
        if is_dead and f'"{link.get("Id")}"'.encode() not in parts.get(folder + file, b""):
            links.remove(link)
    return links


def _follow_schema(tree: _Element) -> None:
    for style in tree.findall(f".//{M}rPr[{M}nor]/{M}sty"):  # Only one of the two is allowed.
        style.getparent().remove(style)
    for second in tree.findall(f".//{W}p/{W}pPr[2]"):  # Quarto adds one to a caption.
        first = second.getparent().find(W + "pPr")
        merged = {setting.tag: setting for setting in (*first, *second)}
        first[:] = merged.values()
        first.getparent().remove(second)
    for table in tree.iter(W + "tbl"):  # Quarto's callouts lack a grid, and have two looks.
        for look in table.findall(f"{W}tblPr/{W}tblLook")[1:]:
            look.getparent().remove(look)
        if table.find(W + "tblGrid") is None:
            table.find(W + "tr").addprevious(etree.Element(W + "tblGrid"))
    for tag, order in ORDERS.items():
        ranks = {name: rank for rank, name in enumerate(order.split())}
        for node in list(tree.iter(tag)):
            node[:] = sorted(node, key=lambda child: ranks.get(QName(child).localname, len(ranks)))


def _add_fallbacks(slide: _Element) -> None:
    """Without one, a program that knows no equations drops the whole text box or table."""
    for choice in list(slide.iter(MC + "Choice")):
        if choice.getparent().find(MC + "Fallback") is None:
            fallback = SubElement(choice.getparent(), MC + "Fallback")
            fallback.extend(map(deepcopy, choice))
            as_text(fallback)
