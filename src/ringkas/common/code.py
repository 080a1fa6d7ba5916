"""Which of the package's files a module needs, from its imports. Nobody lists them by hand."""

import ast
from functools import cache
from pathlib import Path

from ringkas.common.files import fingerprint

PACKAGE = Path(__file__).parents[1]
_DOCUMENTED = (ast.Module, ast.ClassDef, ast.FunctionDef)


def source_file(module: str) -> Path:
    return PACKAGE.parent / f"{module.replace('.', '/')}.py"


@cache
def _direct_needs(path: Path) -> list[Path]:
    """What it imports, inside functions too, and the data beside it that it names in a string."""
    modules, strings = list[str](), set[object]()
    for node in ast.walk(ast.parse(path.read_bytes())):
        if isinstance(node, ast.Import):
            modules += [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom):
            modules += [f"{node.module}", *(f"{node.module}.{alias.name}" for alias in node.names)]
        elif isinstance(node, ast.Constant):
            strings.add(node.value)
    named = (other for other in path.parent.iterdir() if other.name in strings - {"__init__.py"})
    data = [other for other in named if not (other / "__init__.py").exists()]
    return [*filter(Path.is_file, map(source_file, modules)), *data]


def needed_files(module: str) -> set[Path]:
    """Its file and all that it needs. An `__init__.py` computes no result, and does not count."""
    found, waiting = set[Path](), [source_file(module)]
    while waiting:
        if (path := waiting.pop()) not in found and path.is_relative_to(PACKAGE):
            found.add(path)
            waiting += _direct_needs(path) if path.suffix == ".py" else []
    return found


@cache
def _file_fingerprint(path: Path) -> str:
    """Comments, docstrings and layout change no result, so they are left out."""
    if path.suffix != ".py":
        return fingerprint(path)
    for node in ast.walk(tree := ast.parse(path.read_bytes())):
        if isinstance(node, _DOCUMENTED) and ast.get_docstring(node) is not None:
            del node.body[0]
    return fingerprint(ast.unparse(tree))


def code_fingerprints(module: str) -> dict[str, str]:
    files = sorted(needed_files(module))
    return {path.relative_to(PACKAGE).as_posix(): _file_fingerprint(path) for path in files}
