"""The repairs, each on the XML of one part."""

import posixpath
import re
from copy import deepcopy
from urllib.parse import unquote

from lxml import etree
from lxml.etree import QName, SubElement, _Element

from slrreport.quarto.office.archive import Parts, read_archive
from slrreport.quarto.office.equations import linear
from slrreport.quarto.office.names import A14, MC, A, M, W
from slrreport.quarto.office.own import own_reference

WRITTEN = re.compile(r"ppt/(slides|notesSlides)/\w+\.xml|word/(document|footnotes|styles)\.xml")
# The order that the schema demands, where Pandoc or Quarto keeps another.
ORDERS = {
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


def repaired(parts: Parts) -> Parts:
    trees = {}
    for name, content in parts.items():
        if WRITTEN.fullmatch(name):
            # Pandoc ends a picture's text alternative with an empty line and its file's name.
            content = re.sub(rb'( descr="[^"]*)\n\n[^"\n]*"', rb'\1"', content)
            trees[name] = tree = etree.fromstring(content)
            _follow_schema(tree)
            _add_fallbacks(tree)
    if "word/styles.xml" in trees:
        _add_styles(trees["word/styles.xml"], list(trees.values()))
    return without_dead_links(parts | {name: _written(tree) for name, tree in trees.items()})


def without_dead_links(parts: Parts) -> Parts:
    """Pandoc keeps a template's links to parts that it drops, such as printer settings."""
    return parts | {n: _written(_live_links(n, parts)) for n in parts if n.endswith(".rels")}


def _written(tree: _Element) -> bytes:
    return bytes(etree.tostring(tree, xml_declaration=True, encoding="UTF-8", standalone=True))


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
            for equation in list(fallback.iter(A14 + "m")):
                for number, line in enumerate(linear(equation[0]).split("\n")):
                    if number:
                        equation.addprevious(etree.Element(A + "br"))
                    equation.addprevious(run := etree.Element(A + "r"))
                    SubElement(run, A + "t").text = line
                equation.getparent().remove(equation)


def _add_styles(styles: _Element, trees: list[_Element]) -> None:
    """A style that Pandoc uses and the template lacks comes from the theme's."""
    uses = (W + "pStyle", W + "rStyle", W + "tblStyle")
    wanted = sorted({use.get(W + "val") for tree in trees for use in tree.iter(*uses)})
    own = etree.fromstring(read_archive(own_reference(".docx"))["word/styles.xml"])
    for name in wanted:  # Grows, as a style needs the one that it is based on.
        query = f'{W}style[@{W}styleId="{name}"]'
        if styles.find(query) is None and (style := own.find(query)) is not None:
            styles.append(style)
            wanted += [link.get(W + "val") for link in style.iter(W + "basedOn", W + "link")]
