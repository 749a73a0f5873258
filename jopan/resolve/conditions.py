"""Says which outputs of an edition a node's conditions allow."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import assert_never

from jopan.base.diagnostics import Report
from jopan.base.hints import Hints
from jopan.model.config import Config, Editions
from jopan.model.nodes import DRAFT, HIDDEN, OUTPUTS, Clause, Condition, Conditions, Output, Outputs

NONE: Outputs = frozenset()


@dataclass(frozen=True)
class Verdict:
    outputs: Outputs
    # HIDDEN if no edition shows it, so that it takes no number. DRAFT if it is only not out yet.
    reasons: Conditions = ()
    is_solution: bool = False

    def __and__(self, other: "Verdict") -> "Verdict":
        if other is SHOWN:
            return self
        reasons = tuple(dict.fromkeys(self.reasons + other.reasons))
        return Verdict(self.outputs & other.outputs, reasons, self.is_solution or other.is_solution)


SHOWN, NEVER, LATER = Verdict(OUTPUTS), Verdict(NONE, (HIDDEN,)), Verdict(NONE, (DRAFT,))
_WITHHELD = "so what it governs is withheld"


class Judge:
    """It serves one chapter, whose front matter is `meta`."""

    def __init__(self, editions: Editions, meta: Mapping[str, bool], report: Report) -> None:
        self.editions, self.report, self.suggest = editions, report, Hints()
        self.met_draft = False
        self.profiles = editions.configs[""].profiles
        self.meta = {name: _meta(config) | dict(meta) for name, config in editions.configs.items()}

    def verdict(self, conditions: Conditions) -> Verdict:
        if not conditions:
            return SHOWN
        if not all([self._can_evaluate(condition) for condition in conditions]):  # noqa: C419
            return NEVER
        if not any(self._allowed(conditions, name) for name in self.editions.configs):
            return NEVER
        kinds = {condition.kind for condition in conditions}
        if "blanked" in kinds:
            return Verdict(NONE, (HIDDEN,), is_solution=True)
        if "solution" in kinds and self.editions.config.solutions == "none":
            return Verdict(NONE, is_solution=True)
        self.met_draft |= "draft" in kinds
        if "draft" in kinds and not self.editions.drafts:
            return LATER
        return Verdict(self._allowed(conditions, self.editions.name), (), "solution" in kinds)

    def _allowed(self, conditions: Conditions, edition: str) -> Outputs:
        def allows(condition: Condition, output: Output) -> bool:
            if condition.kind not in ("visible", "hidden"):
                return True
            holds = all(self._is_so(c, edition, output) == c.wanted for c in condition.clauses)
            return holds == (condition.kind == "visible")

        return frozenset(each for each in OUTPUTS if all(allows(c, each) for c in conditions))

    def _is_so(self, clause: Clause, edition: str, output: Output) -> bool:
        match clause.about:
            case "format":
                return clause.name == output
            case "profile":
                return clause.name == edition if edition else clause.name in self.profiles
            case "meta":
                return self.meta[edition].get(clause.name, False)
            case _:
                assert_never(clause.about)

    def _can_evaluate(self, condition: Condition) -> bool:
        at = condition.at
        hint = 'write a condition like {.content-visible when-profile="instructor"}'
        if condition.kind == "private" and not self.report.accepts(condition.typed):
            self.report.warning_at(at, f'"{condition.typed}" may be private, {_WITHHELD}', hint)
            return False
        if condition.kind == "unknown":
            self.report.warning_at(at, f"cannot evaluate {condition.typed}, {_WITHHELD}", hint)
            return False
        names = [name for name in self.editions.configs if name]
        keys = {key for meta in self.meta.values() for key in meta}
        for clause in condition.clauses:
            if clause.about == "meta" and clause.name not in keys:
                advice = 'set it in the front matter, or under "meta" in book.yaml'
                message = f'"{clause.name}" is neither true nor false, {_WITHHELD}'
                self.report.warning_at(at, message, self.suggest(clause.name, sorted(keys), advice))
                return False
            if clause.about == "profile" and clause.name not in (*names, *self.profiles):
                message = f'the book has no edition "{clause.name}"'
                hint = self.suggest(clause.name, names, 'add it to "editions" in book.yaml')
                if names:  # It may be a misspelling of the very one that is being built.
                    self.report.warning_at(at, f"{message}, {_WITHHELD}", hint)
                    return False
                self.report.warning_at(at, f"{message}, so that profile never holds", hint)
        return True


def _meta(config: Config) -> dict[str, bool]:
    own = {key.replace("_", "-"): on for key, on in vars(config).items() if isinstance(on, bool)}
    return own | config.meta
