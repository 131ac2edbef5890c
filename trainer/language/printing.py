"""Writing the language: text in quotation marks, and a parsed rule as text again."""

from trainer.language.syntax import Node

_FORMS = {
    "either": "{} if {} else {}",
    "denial": "not {}",
    "between": "{} from {} to {}",
    "negative": "{}{}",
    "owned": "{}.{}",
    "each": "{}({} in {}: {})",
}


def quote(text: str) -> str:
    """One line of text, as a string of the language."""
    return '"' + " ".join(text.split()).replace("\\", "\\\\").replace('"', '\\"') + '"'


def printed(node: Node | str) -> str:
    """Text that parses to the same expression."""
    if isinstance(node, str):
        return str(node)
    parts = [printed(child) for child in node.children]
    match node.data:
        case "disjunction":
            return " or ".join(parts)
        case "conjunction":
            return f"({', '.join(parts)})"
        case "list":
            return f"[{', '.join(parts)}]"
        case "apply":
            return f"{parts[0]}({', '.join(parts[1:])})"
    return _FORMS[node.data].format(*parts) if node.data in _FORMS else " ".join(parts)
