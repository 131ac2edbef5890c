"""The words that have a meaning of their own within a line."""

PURPOSES = ("ask", "relay", "transfer", "signoff", "invite", "takeout", "penalty", "preempt")
QUESTIONS = frozenset({"ask", "relay", "transfer"})
"""The purposes that want an answer from partner."""
FLAGS = frozenset(
    {
        *PURPOSES,
        *("artificial", "natural", "nonforcing", "last", "equal", "optional", "shares", "adds"),
        *("text-only", "added", "guessed"),
    }
)
LISTS = ("when", "prefer", "choose", "then", "tag")
"""The expressions that follow one of these belong to it, up to the next attribute."""
VALUED = ("via", "zoom", "upto", "valuation", "agrees")
NOTED = ("ref", "say")
ATTRIBUTE_WORDS = FLAGS | {*LISTS, *VALUED, *NOTED, "forcing", "means", "sets", "after", "id"}
PHRASES = {"by": ("judgement", "judgment", "agreement"), "may": ("skip", "stretch")}
"""Each is two words, so that a system may still use any one of them as a name."""
STEP_OPTIONS = ("from", "upto", "skip", "using")
KEYWORDS = ATTRIBUTE_WORDS | {
    *PHRASES,
    *STEP_OPTIONS,
    *("if", "else", "or", "and", "not", "is", "in", "above", "below", "to", "game", "unless"),
}
