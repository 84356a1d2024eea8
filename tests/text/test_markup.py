"""Escaping, against the real Pandoc."""

import json

from hypothesis import given, settings
from hypothesis import strategies as st
from support import AWKWARD, flat, run

from slrreport.text.markup import escape, inert_json, one_line

texts = st.text() | st.text("$\\`*_{}[]<>#|&@!~^:.-'\"1a \n")


def literal(node):
    """The text of a Pandoc node. Any markup but a bare span fails."""
    if isinstance(node, list):
        return "".join(map(literal, node))
    if node["t"] == "Span":
        return literal(node["c"][1])
    return (
        " "
        if node["t"] == "Space"
        else literal(node["c"])
        if node["t"] == "Para"
        else text_of(node)
    )


def text_of(node):
    assert node["t"] == "Str", node
    return node["c"]


@settings(max_examples=4)
@given(st.lists(texts, min_size=100, max_size=100))
def test_any_text_reads_back_literally(drawn):
    samples = [
        text for text in [*AWKWARD, "1. a", "- a", "a)", ": a", *drawn] if flat(one_line(text))
    ]
    read = run("quarto", "pandoc", "--to", "json", input="\n\n".join(map(escape, samples)))
    found = [flat(literal(block)) for block in json.loads(read.stdout)["blocks"]]
    assert found == [flat(one_line(text)) for text in samples]


@given(texts)
def test_json_cannot_leave_its_container(text):
    packed = inert_json([text])
    assert json.loads(packed) == [text]
    assert not set("<`\n") & set(packed)
