"""What appears on a click: an answer, or the items of an incremental list."""

from lxml.etree import _Element
from pptx.oxml import parse_xml
from pptx.oxml.ns import nsdecls

from slrreport.quarto.office.names import P


def timing(steps: list[tuple[int, str, int]]) -> _Element:
    """Shapes that appear, by their id, their cue and their count of paragraphs."""
    clicks: list[list[str]] = []
    for shape, cue, count in steps:
        ranges = [f'<p:txEl><p:pRg st="{n}" end="{n}"/></p:txEl>' for n in range(count)]
        for inner in ranges if cue == "by paragraph" and count else [""]:
            if cue != "with last" or not clicks:
                clicks.append([])
            clicks[-1].append(f'<p:tgtEl><p:spTgt spid="{shape}">{inner}</p:spTgt></p:tgtEl>')

    def group(inner: str, delay: str = "0", settings: str = "") -> str:
        start = f'<p:stCondLst><p:cond delay="{delay}"/></p:stCondLst>'
        inner = f"{start}<p:childTnLst>{inner}</p:childTnLst>"
        return f'<p:par><p:cTn fill="hold" {settings}>{inner}</p:cTn></p:par>'

    def effect(place: int, target: str) -> str:
        return group(
            f'<p:set><p:cBhvr><p:cTn dur="1" fill="hold"/>{target}<p:attrNameLst>'
            "<p:attrName>style.visibility</p:attrName></p:attrNameLst></p:cBhvr>"
            '<p:to><p:strVal val="visible"/></p:to></p:set>',
            settings='presetID="1" presetClass="entr" presetSubtype="0" '
            f'nodeType="{"withEffect" if place else "clickEffect"}"',
        )

    effects = ("".join(effect(*one) for one in enumerate(click)) for click in clicks)
    turns = "".join(
        f'<p:{way}CondLst><p:cond evt="on{way.title()}" delay="0"><p:tgtEl><p:sldTgt/></p:tgtEl>'
        f"</p:cond></p:{way}CondLst>"
        for way in ("prev", "next")
    )
    tree = parse_xml(
        f'<p:timing {nsdecls("p")}><p:tnLst><p:par><p:cTn dur="indefinite" restart="never" '
        'nodeType="tmRoot"><p:childTnLst><p:seq concurrent="1" nextAc="seek">'
        '<p:cTn dur="indefinite" nodeType="mainSeq"><p:childTnLst>'
        + "".join(group(group(click), "indefinite") for click in effects)
        + f"</p:childTnLst></p:cTn>{turns}</p:seq></p:childTnLst></p:cTn>"
        "</p:par></p:tnLst></p:timing>"
    )
    for number, node in enumerate(tree.iter(P + "cTn"), 1):
        node.set("id", str(number))
    return tree
