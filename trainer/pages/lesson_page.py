"""A lesson page as blocks of HTML."""

from collections.abc import Iterator

from trainer.course.markup import Style
from trainer.course.page import Block, CallTable, Page, Prose, WorkedHand
from trainer.pages.diagrams import suits, table, title
from trainer.pages.markup import marked


def lesson_blocks(page: Page) -> Iterator[str]:
    """The pieces that are each kept on one page. A heading stays with what follows it."""
    waiting = title(page.title)
    for block in page.blocks:
        waiting += _html(block)
        if not (isinstance(block, Prose) and block.style is Style.HEADING):
            yield waiting
            waiting = ""
    if waiting:
        yield waiting


def _html(block: Block) -> str:
    if isinstance(block, CallTable):
        return _table(block)
    if isinstance(block, WorkedHand):
        return _worked(block)
    kind = ' class="part"' * (block.style is Style.HEADING)
    bullet = '<td width="18" align="center">•</td>' * (block.style is Style.BULLET)
    return table([f"{bullet}<td{kind}>{marked(block.text)}</td>"])


def _caption(text: str) -> str:
    return table([f'<td class="band"><b>{marked(text)}</b></td>'])


def _table(calls: CallTable) -> str:
    rows = []
    for row in calls.rows:
        symbols = [call.symbol for call in row.calls]
        name = f"<b>{marked(row.name)}.</b> " if row.name and row.name not in symbols else ""
        rows.append(
            f'<td width="14%"><b>{marked(" ".join(symbols))}</b></td>'
            f'<td width="86%">{name}{marked(row.shows)}</td>'
        )
    return _caption(calls.caption) + table(rows, 'width="100%" cellpadding="3"')


def _worked(worked: WorkedHand) -> str:
    caption, verdict = worked.situation, f"{worked.call.symbol}."
    if worked.mistake is not None:
        caption = f"The usual mistake · {caption}"
        verdict = f"{worked.call.symbol}, not {worked.mistake.symbol}."
    is_named = worked.mistake is None and worked.reasoning.startswith(f"{worked.call.symbol} ")
    reasoning = worked.reasoning.removeprefix(worked.call.symbol * is_named)
    lead = f"<b>{marked(worked.call.symbol)}</b>" if is_named else f"<b>{marked(verdict)}</b><br>"
    cells = (
        f'<td width="26%">{suits(worked.hand, "cards")}</td>'
        f'<td width="74%">{lead}{marked(reasoning)}</td>'
    )
    return _caption(caption) + table([cells], 'width="100%" cellpadding="3"')
