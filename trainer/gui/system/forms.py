"""The dialogs that change a system without its language."""

import math
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path

from PySide6.QtWidgets import QDoubleSpinBox, QLineEdit, QWidget

from trainer.analysis.editing.document import Version
from trainer.analysis.editing.own_file import make_our_own, suggested_path
from trainer.analysis.editing.ranges import Bounds, Range, ranges_of
from trainer.gui.system.code import CodeEditor
from trainer.gui.widgets.form_dialog import FormDialog
from trainer.gui.widgets.layout import row
from trainer.gui.widgets.pickers import Picker, system_label
from trainer.gui.widgets.text import Text, literal
from trainer.language import Definition, System, shipped_names
from trainer.support.files import read_text

_NO_LIMIT = -1
_HIGHEST = 99


class MakeOurOwnDialog(FormDialog):
    def __init__(self, parent: QWidget, base: str, made: Callable[[System], object]) -> None:
        super().__init__(parent, "Make our own", "Make it")
        self._made = made
        self.title = QLineEdit("Our system")
        self.base = Picker("Based on", {name: system_label(name) for name in shipped_names()})
        self.base.set_value(base)
        self.file = QLineEdit()
        purpose = "A small file of your own. It holds only what you change, and you can send it."
        self.form.addRow(Text(purpose, "muted"))
        for label, field in (("&Name", self.title), ("&Based on", self.base), ("&File", self.file)):
            self.form.addRow(label, field)
        self.title.textChanged.connect(self._suggest_file)
        self.title.selectAll()
        self._suggest_file()

    def _suggest_file(self) -> None:
        if not self.file.isModified():
            self.file.setText(str(suggested_path(self.title.text())))

    def carry_out(self) -> None:
        path = Path(self.file.text().strip() or suggested_path(self.title.text()))
        self._made(make_our_own(self.base.value, self.title.text(), path))


class _Number(QDoubleSpinBox):
    def __init__(self, name: str, value: float, *, may_be_open: bool = False) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setDecimals(2 if math.isfinite(value) and value % 1 else 0)
        self.setSingleStep(0.5 if self.decimals() else 1)
        self.setRange(
            _NO_LIMIT if may_be_open else 0, max(_HIGHEST, value if math.isfinite(value) else 0)
        )
        self.setSpecialValueText("no limit" if may_be_open else "")
        self.setValue(value if math.isfinite(value) else _NO_LIMIT)

    @property
    def bound(self) -> float:
        return math.inf if self.value() < 0 else self.value()


class RangeDialog(FormDialog):
    def __init__(
        self,
        parent: QWidget,
        definition: Definition,
        apply: Callable[[Mapping[Range, Bounds]], object],
    ) -> None:
        super().__init__(parent, f"Change: {definition.name[:60]}", "Save")
        self._apply = apply
        self.fields: dict[Range, tuple[_Number, _Number]] = {}
        ranges, alternative = ranges_of(definition), 0
        for each in ranges:
            if each.alternative != alternative:
                alternative = each.alternative
                self.form.addRow(Text("Or", "caption"))
            low, high = each.bounds
            least = _Number(f"{each.label}, least", low)
            most = _Number(f"{each.label}, most", high, may_be_open=True)
            self.fields[each] = least, most
            self.form.addRow(literal(each.label), row(least, Text("to", wrap=False), most, None))
        note = "Later calls that count on what partner has promised will follow by themselves."
        self.form.addRow(Text(note, "small"))

    def carry_out(self) -> None:
        self._apply({each: (low.bound, high.bound) for each, (low, high) in self.fields.items()})


class VersionsDialog(FormDialog):
    def __init__(
        self, parent: QWidget, versions: Sequence[Version], restore: Callable[[str], object]
    ) -> None:
        super().__init__(parent, "Earlier versions", "Put it in the editor")
        self._restore = restore
        times = {each.path: f"Until {each.replaced:%d %B %Y, %H:%M:%S}" for each in versions}
        self.version = Picker("Version", times)
        self.preview = CodeEditor()
        self.preview.setReadOnly(True)
        self.form.addRow(self.version)
        self.form.addRow(self.preview)
        self.version.currentIndexChanged.connect(self._show)
        self.resize(parent.window().size() * 0.7)
        self._show()

    def _show(self) -> None:
        self.preview.setPlainText(read_text(self.version.value))

    def carry_out(self) -> None:
        self._restore(self.preview.text)
