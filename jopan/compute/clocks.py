"""Finds where an author's code reads the clock. Those calls are native, and cannot be watched."""

import ast
import re
from collections.abc import Iterator

# Only code that has one of these among its names is searched.
NAMES = {"now", "utcnow", "today", "time", "timeit", "Timestamp", "to_datetime", "datetime64"}
# Each matches a call, with its imported name spelled out.
_NOW = r"[\w.]+\.(?:now|utcnow|today)\((?:[^()]|\([^()]*\))*\)"
_DAY = re.compile(
    rf"(?:\w+\.)?(?:date\.today\(\)|datetime64\('today'\))|{_NOW}\.(?:date\(\)|year|month|day)"
)
_MOMENT = re.compile(
    rf"{_NOW}|[\w.]+\.(?:Timestamp|to_datetime|datetime64)\('(?:now|today)'[^()]*\)"
    r"|time\.(?:localtime|gmtime|ctime|asctime)\(\)|time\.strftime\((?:'[^']*'|\w+)\)"
)
_STOPWATCH = re.compile(
    r"time\.(?:time|perf_counter|monotonic|process_time|thread_time)(?:_ns)?\(\)|timeit\..*\)"
)
_PROGRESS = re.compile(
    r"print|tqdm\.write|\w+\.set_(?:postfix|description)|_?log\w*\.(?:debug|info|warning)"
)
# Code with one of these names may get at a variable, or at what it printed, in other ways.
_ROUNDABOUT = re.compile(rb"\b(?:locals|vars|global|nonlocal|redirect_stdout|StringIO)\b|stdout *=")


class Readings:
    def __init__(self, shows_output: bool = False) -> None:
        self.shows_output = shows_output  # A lab's is in the book, and a script's is not.
        self.of_calendar = False  # Tomorrow's result may differ.
        self.unsteady: dict[str, str] = {}  # By file: a call that gives another value each time.
        self._imported: dict[str, str] = {}  # Labs share these.

    def search(self, file: str, source: bytes) -> None:
        try:
            tree = ast.parse(source)
            if not self.shows_output and not _ROUNDABOUT.search(source):
                _drop_progress(tree)
            calls = list(self._calls(tree, file.endswith(".py")))
        except (SyntaxError, ValueError, RecursionError):  # Running it has reported this.
            return
        for typed in calls:
            first = re.split(r"\W", typed)[0]
            call = self._imported.get(first, first) + typed.removeprefix(first)
            self.of_calendar |= bool(_DAY.fullmatch(call) or _MOMENT.fullmatch(call))
            if not _DAY.fullmatch(call) and (_MOMENT.fullmatch(call) or _STOPWATCH.fullmatch(call)):
                self.unsteady.setdefault(file, typed)

    def _calls(self, node: ast.AST, is_module: bool) -> Iterator[str]:
        """Yield each call as text, with what it takes of a date, as in `datetime.now().year`."""
        parts = list(ast.iter_child_nodes(node))
        match node:
            case ast.If(test) if is_module and ast.unparse(test) == "__name__ == '__main__'":
                parts = list(node.orelse)
            case ast.Import(names):
                self._imported |= {each.asname: each.name for each in names if each.asname}
            case ast.ImportFrom(module, names):
                self._imported |= {
                    each.asname or each.name: f"{module}.{each.name}" for each in names
                }
            case ast.Call() | ast.Attribute() if _DAY.fullmatch(text := ast.unparse(node)):
                yield text
                return
            case ast.Call():
                yield ast.unparse(node)
        for part in parts:
            yield from self._calls(part, is_module)


def _drop_progress(tree: ast.Module) -> None:
    """Empty each function's progress lines, and its variables that serve only those."""
    for function in (node for node in ast.walk(tree) if isinstance(node, ast.FunctionDef)):
        while idle := _idle_statements(function):
            for statement in idle:
                statement.value = ast.Constant(None)


def _idle_statements(function: ast.FunctionDef) -> list[ast.Expr | ast.Assign]:
    nodes = list(ast.walk(function))
    used = {node.id for node in nodes if isinstance(node, ast.Name) and type(node.ctx) is ast.Load}
    idle: list[ast.Expr | ast.Assign] = []
    for node in nodes:
        match node:
            case ast.Expr(ast.Call(called, _, options)) if _PROGRESS.fullmatch(ast.unparse(called)):
                if all(option.arg != "file" for option in options):
                    idle.append(node)
            case ast.Assign([ast.Name(name)], value) if name not in used:
                # A call with arguments may keep them somewhere.
                calls = (each for each in ast.walk(value) if isinstance(each, ast.Call))
                is_plain = not any(call.args or call.keywords for call in calls)
                if is_plain and not isinstance(value, ast.Constant):
                    idle.append(node)
    return idle
