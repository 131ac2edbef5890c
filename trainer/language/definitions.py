"""Compiling one definition from its clauses."""

from collections.abc import Callable
from typing import TypeVar

from trainer.hands.conditions import ALWAYS, NEVER, Condition, all_of, any_of
from trainer.language.clauses import Clause, Clauses
from trainer.language.expressions import Compiler, Parameter
from trainer.language.mistakes import Fault, Mistakes
from trainer.language.model import Definition, Forcing
from trainer.language.outline import Line
from trainer.language.owners import REGISTERS
from trainer.language.patterns import VARIABLES, Pattern, compile_pattern
from trainer.language.phrases import Phrase
from trainer.language.syntax import PURPOSES, Node, indented
from trainer.language.terms import (
    CALL,
    PARTNER,
    Kind,
    NoSuit,
    Run,
    Scope,
    Term,
    as_number,
    expect,
    one_copy,
    public,
    remembered,
)

T = TypeVar("T")

MAX_TESTS = 4000


def guard_of(terms: list[Term]) -> Run:
    """All of the conditions hold. One about a suit that is not there fails."""
    tests = tuple(term.run for term in terms)

    def holds(scope: Scope) -> bool:
        try:
            for test in tests:
                if not test(scope):
                    return False
        except NoSuit:
            return False
        return True

    return holds


def _meaning_of(rule_sets: list[list[Term]]) -> Run:
    """Any of the rule sets holds. A rule about a suit that is not there is skipped."""
    sets = tuple(tuple(rule.run for rule in rules) for rules in rule_sets)

    def meaning(scope: Scope) -> Condition:
        alternatives = []
        for rules in sets:
            parts = []
            for rule in rules:
                try:
                    part = rule(scope)
                except NoSuit:
                    continue
                if part is NEVER:
                    break
                if part is not ALWAYS:
                    parts.append(part)
            else:
                alternatives.append(all_of(parts))
        whole = alternatives[0] if len(alternatives) == 1 else any_of(alternatives)
        if whole.size > MAX_TESTS:
            raise Fault(f"This meaning comes to more than {MAX_TESTS} tests.", "Simplify it.")
        return whole

    return meaning


def binding(compiler: Compiler, pattern: Pattern | None) -> Compiler:
    """The compiler for what follows a pattern, which may have named a new suit."""
    if pattern is None or pattern.variable is None:
        return compiler
    return compiler.having(Parameter(pattern.variable, Kind.SUIT))


class DefinitionCompiler:
    """Compiles the clauses of one definition, recording each mistake against its own line."""

    def __init__(self, line: Line, clauses: Clauses, compiler: Compiler, mistakes: Mistakes):
        self.line, statement = line, line.read(indented.Definition)
        self.clauses = clauses
        self.mistakes = mistakes
        after = clauses.one("after")
        self.after = after and compile_pattern(after.node, compiler.at(after.line), own=False)
        compiler = binding(compiler, self.after)
        # With a stand-in for calls that cannot be read, the rest of the line is still checked.
        calls = statement.calls_text
        letters = (each for each in VARIABLES if each in calls and each not in compiler.variables)
        self.calls = Pattern(Node("calls", (calls,)), 0, variable=next(letters, None))
        with mistakes.at(line):
            self.calls = compile_pattern(statement.calls, compiler, own=True)
        self.compiler = binding(compiler, self.calls)

    def each(self, clauses: list[Clause], build: Callable[[Compiler, Node], T]) -> list[T]:
        results = []
        for clause in clauses:
            with self.mistakes.at(clause.line):
                results.append(build(self.compiler.at(clause.line), clause.node))
        return results

    def _runs(self, word: str, check: Callable[[Term], Term]) -> tuple[Run, ...]:
        terms = self.each(self.clauses.all(word), lambda at, node: check(at.term(node)))
        return tuple(remembered(term).run for term in terms)

    def _run(self, word: str, kind: Kind) -> Run | None:
        return next(reversed(self._runs(word, lambda term: public(expect(term, kind)))), None)

    def _hands(self, word: str) -> Run | None:
        rules = self.each(self.clauses.all(word)[-1:], Compiler.rule)
        return rules[0].run if rules else None

    def _guards(self) -> tuple[Run | None, Run | None]:
        terms = self.each(
            self.clauses.all("when"),
            lambda at, node: public(expect(at.term(node), Kind.TRUTH)),
        )
        of_call = {CALL, self.calls.variable}
        general = [term for term in terms if of_call.isdisjoint(term.reads)]
        particular = [term for term in terms if not of_call.isdisjoint(term.reads)]
        return guard_of(general) if general else None, guard_of(particular) if particular else None

    def _forcing(self) -> tuple[Forcing, Run | None, Run | None]:
        """The force, the bid that it lasts to, and the condition that waives it."""
        clause = self.clauses.one("forcing")
        if clause is None:
            return Forcing.NONE, None, None
        words, compiler = clause.node.children, self.compiler.at(clause.line)

        def after(word: str, kind: Kind) -> Run | None:
            if word not in words:
                return None
            return public(expect(compiler.term(words[words.index(word) + 1]), kind)).run

        force = Forcing.GAME if "game" in words else Forcing.ROUND
        return force, after("to", Kind.CALL), after("unless", Kind.TRUTH)

    def build(
        self, identity: str, title: Phrase, context: str, parent: Definition | None, source: Line
    ) -> Definition:
        clauses, compiler = self.clauses, self.compiler
        if "upto" in clauses and "zoom" not in clauses:
            raise Fault(
                "'upto' limits a zoom, but there is none.", "Add 'zoom', or use 'steps upto'."
            )
        guard, call_guard = self._guards()
        forcing, forcing_to, waiver = self._forcing()
        ref = clauses.one("ref") or (None if "added" in clauses else clauses.one("id"))
        zooms = self.each(clauses.all("zoom"), Compiler.reference)
        registers = [(name, self._run(f"sets {name}", Kind.SUIT)) for name in REGISTERS]
        rule_sets = [self.each(rules, Compiler.rule) for rules in clauses.rule_sets]
        purposes = [purpose for purpose in PURPOSES if purpose in clauses]
        basis = clauses.one("by")
        return Definition(
            id=identity,
            name=title.plain,
            context=context,
            parent=parent,
            source=source,
            origin=self.line,
            clauses=clauses,
            compiler=compiler,
            ref=ref.text if ref else None,
            added="added" in clauses,
            guessed="guessed" in clauses,
            calls=self.calls,
            after=self.after,
            guard=guard,
            call_guard=call_guard,
            meaning=_meaning_of(rule_sets),
            joint_rules=tuple(r.run for rules in rule_sets for r in rules if PARTNER in r.reads),
            valuation=next(reversed(self._runs("valuation", as_number)), None),
            title=title,
            notes=tuple(
                self.each(clauses.all("say"), lambda at, node: Phrase.compile(node.children[0], at))
            ),
            artificial="artificial" in clauses,
            forcing=forcing,
            forcing_to=forcing_to,
            waiver=waiver,
            ends_force="nonforcing" in clauses,
            tags=one_copy(frozenset(purposes + self.each(clauses.all("tag"), Compiler.tag))),
            registers=tuple((name, run) for name, run in registers if run),
            last="last" in clauses,
            equal="equal" in clauses,
            optional="optional" in clauses,
            text_only="text-only" in clauses,
            shares="shares" in clauses,
            adds="adds" in clauses,
            choose=self._runs("choose", as_number),
            prefer=self._runs("prefer", as_number),
            by_judgement=basis is not None and basis.text != "agreement",
            may_skip=self._hands("may skip"),
            may_stretch=self._hands("may stretch"),
            zoom=zooms[-1].run if zooms else None,
            ceiling=self._run("upto", Kind.CALL),
            references=tuple(
                (word, compiler.at(each.line).with_keys(each.node))
                for word in ("then", "via", "zoom")
                for each in clauses.all(word)
            ),
        )
