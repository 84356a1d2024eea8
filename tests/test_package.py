"""What users' tools see of the package."""

import inspect
import sys

from support import ROOT, run

import slrreport as slr


def test_public_names_have_docstrings():
    assert len(slr.__all__) > 25
    assert [name for name in slr.__all__ if not inspect.getdoc(getattr(slr, name))] == []


def test_the_signatures_of_public_names_and_their_methods_can_be_read():
    """An annotation that names a type imported for mypy alone would raise a NameError."""
    public = [getattr(slr, name) for name in slr.__all__]
    classes = filter(inspect.isclass, public)
    members = [*inspect.getmembers(each, inspect.isfunction) for each in classes]
    functions = [*filter(inspect.isfunction, public), *(f for n, f in members if n[0] != "_")]
    signatures = {function: inspect.signature(function) for function in functions}
    assert signatures[slr.Chart.plotly].return_annotation.__name__ == "Figure"


def test_public_names_keep_their_types(tmp_path):
    source = tmp_path / "user.py"
    source.write_text("import slrreport as slr\nreveal_type(slr.fit([1], [2]).guarded_slope.ci)\n")
    checked = run(sys.executable, "-m", "mypy", source, cwd=ROOT)
    assert 'Revealed type is "tuple[float, float]"' in checked.stdout.replace("builtins.", "")
