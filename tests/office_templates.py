"""Unlike company templates, made afresh for each test."""

import io
import re
from copy import deepcopy

import docx
import pptx
from docx.shared import Cm, RGBColor
from PIL import Image
from pptx.opc.constants import RELATIONSHIP_TYPE as LINK
from pptx.opc.packuri import PackURI
from pptx.oxml import parse_xml
from pptx.oxml.ns import nsdecls, qn
from pptx.parts.slide import SlideMasterPart
from pptx.util import Pt

from slrreport.quarto.office.archive import read_archive, write_archive

SECRET = "Merger plans"


def picture(color, size=(120, 40)):
    Image.new("RGB", size, color).save(file := io.BytesIO(), "png")
    return io.BytesIO(file.getvalue())


def restyle(deck, accent, font):
    theme = deck.slide_master.part.part_related_by(LINK.THEME)
    theme._blob = theme.blob.replace(b"4F81BD", accent).replace(b'"Calibri"', b'"%b"' % font)


def widen(deck):
    deck.slide_width = Pt(960)
    for holder in (deck.slide_master, *deck.slide_layouts):
        for shape in holder.placeholders:
            if shape.element.spPr.xfrm is not None:
                shape.left, shape.width = shape.left * 4 // 3, shape.width * 4 // 3


def band(holder, box, color):
    left, top, width, height = map(Pt, box)
    shape = parse_xml(
        f'<p:sp {nsdecls("p", "a")}><p:nvSpPr><p:cNvPr id="{90 + len(holder.shapes)}" name="Band"/>'
        f'<p:cNvSpPr/><p:nvPr/></p:nvSpPr><p:spPr><a:xfrm><a:off x="{left}" y="{top}"/>'
        f'<a:ext cx="{width}" cy="{height}"/></a:xfrm><a:prstGeom prst="rect"/>'
        f'<a:solidFill><a:srgbClr val="{color}"/></a:solidFill></p:spPr></p:sp>'
    )
    holder.shapes._spTree.insert(2, shape)


def saved(deck, path):
    deck.slides.add_slide(deck.slide_layouts[0]).notes_slide.notes_text_frame.text = SECRET
    deck.core_properties.title = deck.core_properties.author = SECRET
    deck.save(path)
    return retyped(path, b"presentationml") if path.suffix == ".potx" else path


def retyped(path, family):
    parts, name = read_archive(path), "[Content_Types].xml"
    parts[name] = re.sub(family + rb"\.\w+\.main", family + b".template.main", parts[name])
    write_archive(path, parts)
    return path


def german(folder):
    """4:3 and light, with German names, a logo and a band at the foot."""
    deck = pptx.Presentation()
    restyle(deck, b"B5122E", b"Times New Roman")
    for number, layout in enumerate(deck.slide_layouts):
        layout.name = f"Benutzerdefiniertes Layout {number}"
    band(deck.slide_master, (0, 528, 720, 12), "B5122E")
    _, link = deck.slide_master.part.get_or_add_image_part(picture("#b5122e"))
    deck.slide_master.shapes._spTree.add_pic(99, "Logo", "", link, *map(Pt, (640, 4, 54, 16)))
    return saved(deck, folder / "Vorlage.potx")


def dark(folder):
    """16:9 and dark by its colour map, with two layouts that state no type."""
    deck = pptx.Presentation()
    restyle(deck, b"FFC000", b"Arial")
    widen(deck)
    deck.slide_master.element.find(qn("p:clrMap")).attrib.update({"bg1": "dk2", "tx1": "lt1"})
    for layout in list(deck.slide_layouts)[2:]:
        deck.slide_layouts.remove(layout)
    for layout in deck.slide_layouts:
        layout.name = "Nacht"
        del layout.element.attrib["type"]
    return saved(deck, folder / "dark.pptx")


def banded(folder):
    """A dark cover on a master of its own, and white titles on a band, with no body."""
    deck = pptx.Presentation()
    restyle(deck, b"00695C", b"Verdana")
    widen(deck)
    cover, *others = deck.slide_layouts
    for layout in others:
        if layout.name != "Title Only":
            deck.slide_layouts.remove(layout)
    first = deck.slide_master
    for color in first.element.xpath("p:txStyles/p:titleStyle//a:schemeClr"):
        color.set("val", "bg1")
    name = PackURI("/ppt/slideMasters/slideMaster2.xml")
    second = SlideMasterPart(
        name, first.part.content_type, deck.part.package, deepcopy(first.element)
    )
    theme = first.part.part_related_by(LINK.THEME)
    name = PackURI("/ppt/theme/theme7.xml")
    second.relate_to(type(theme)(name, theme.content_type, theme.package, theme.blob), LINK.THEME)
    layouts = second.slide_master.element.sldLayoutIdLst
    del layouts[1]
    layouts[0].rId = second.relate_to(cover.part, LINK.SLIDE_LAYOUT)
    first.part.rels.pop(first.element.sldLayoutIdLst[0].rId)
    del first.element.sldLayoutIdLst[0]
    cover.part.rels.pop(next(iter(cover.part.rels)))
    cover.part.relate_to(second, LINK.SLIDE_MASTER)
    masters = deck.element.sldMasterIdLst
    masters.append(entry := deepcopy(masters[0]))
    entry.rId = deck.part.relate_to(second, LINK.SLIDE_MASTER)
    entry.set("id", "2147483700")
    band(second.slide_master, (0, 0, 960, 540), "00332C")
    band(first, (0, 0, 960, 112), "00695C")
    return saved(deck, folder / "banded.pptx")


def letterhead(folder):
    """Letter paper with wide margins, a logo in the header, and German names for styles."""
    document = docx.Document()
    document.add_heading(SECRET)
    document.core_properties.title = SECRET
    document.styles["Normal"].font.name = "Times New Roman"
    for level in (1, 2):
        style = document.styles[f"Heading {level}"]
        style.font.color.rgb, style.style_id = RGBColor(0x7A, 0x1F, 0x5C), f"berschrift{level}"
        for link in document.styles.element.xpath(f"*/*[@w:val='Heading{level}']"):
            link.set(link.keys()[0], style.style_id)
    header = document.sections[0].header.paragraphs[0]
    header.add_run().add_picture(picture("#7a1f5c"), height=Cm(0.6))
    header.add_run(" Acme Laboratories")
    document.save(path := folder / "letterhead.dotx")
    return retyped(path, b"wordprocessingml")


def dark_brand(folder):
    (folder / "logo.svg").write_text(
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 90 30">'
        '<rect width="90" height="30" rx="15" fill="#ffb81c"/></svg>'
    )
    (path := folder / "brand.yml").write_text(
        'color: {background: "#101820", foreground: "#f2f2f2", primary: "#ffb81c"}\n'
        "typography: {base: Georgia}\n"
        "logo: {medium: {path: logo.svg, alt: Acme}}\n"
    )
    return path
