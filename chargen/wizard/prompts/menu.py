"""A scrolling menu with headings, greyed options and type-to-filter.

questionary's own list cannot do this: with its filter on, a disabled choice can be taken.
"""

import textwrap
from collections.abc import Callable, Sequence

from prompt_toolkit.application import get_app
from prompt_toolkit.formatted_text import StyleAndTextTuples
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.keys import Keys
from prompt_toolkit.layout import FormattedTextControl, HSplit, Layout, ScrollOffsets, Window
from prompt_toolkit.layout.dimension import Dimension

from chargen.text.console import visible
from chargen.text.matching import fold
from chargen.wizard.prompts.prompter import Option

_WIDEST_NAME = 35
_ROWS_AROUND_THE_LIST = 6
_PAGE = 10


class Menu:
    """`options` is called at each redraw, so its lines may change while the menu is open."""

    def __init__(
        self,
        title: Callable[[], str],
        options: Callable[[], Sequence[Option]],
        keys: str,
        start: str,
    ) -> None:
        self._title = title
        self._options = options
        self._keys = keys
        self._filter = ""
        self._place = next((n for n, option in enumerate(options()) if option.name == start), 0)
        self.complaint = ""

    @property
    def pointed_at(self) -> Option | None:
        shown = self._shown()
        return shown[self._place] if shown else None

    def layout(self) -> Layout:
        def height() -> Dimension:
            return Dimension(max=max(3, get_app().output.get_size().rows - _ROWS_AROUND_THE_LIST))

        def strip(text: Callable[[], StyleAndTextTuples]) -> Window:
            return Window(FormattedTextControl(text), dont_extend_height=True, wrap_lines=True)

        lines = FormattedTextControl(self._lines, focusable=True, show_cursor=False)
        middle = Window(
            lines, height=height, dont_extend_height=True, scroll_offsets=ScrollOffsets(3, 3)
        )
        return Layout(HSplit([strip(self._header), middle, strip(self._footer)]))

    def bindings(self) -> KeyBindings:
        """Moving and filtering. The caller adds what Enter does."""
        bindings = KeyBindings()
        for key, step in {"up": -1, "down": 1, "pageup": -_PAGE, "pagedown": _PAGE}.items():
            bindings.add(key)(self._mover(step))

        @bindings.add(Keys.Any)
        def narrow(event: KeyPressEvent) -> None:
            if event.data.isprintable():
                self._set_filter(self._filter + event.data)

        bindings.add("backspace")(lambda _: self._set_filter(self._filter[:-1]))
        return bindings

    def _mover(self, step: int) -> Callable[[KeyPressEvent], None]:
        def move(_: KeyPressEvent) -> None:
            count, self.complaint = max(1, len(self._shown())), ""
            place = self._place + step
            self._place = place % count if abs(step) == 1 else min(max(place, 0), count - 1)

        return move

    def _set_filter(self, text: str) -> None:
        self._filter, self.complaint = text, ""
        names = [fold(option.name) for option in self._shown()]
        likeliest = min(
            names, key=lambda n: (n != fold(text), not n.startswith(fold(text))), default=""
        )
        self._place = names.index(likeliest) if names else 0

    def _shown(self) -> list[Option]:
        return [option for option in self._options() if fold(self._filter) in fold(option.name)]

    def _header(self) -> StyleAndTextTuples:
        title = _wrapped(f"? {self._title()}").removeprefix("?") + " "
        return [("class:qmark", "?"), ("class:question", title), ("class:answer", self._filter)]

    def _footer(self) -> StyleAndTextTuples:
        if self.complaint:
            return [("class:complaint", _wrapped(f"  {self.complaint}"))]
        count = len(self._shown())
        where = f"{self._place + 1} of {count}" if count else "Nothing matches; press Backspace"
        return [("class:instruction", _wrapped(f"  {where}. {self._keys}"))]

    def _lines(self) -> StyleAndTextTuples:
        shown = self._shown()
        width = min(_WIDEST_NAME, max((len(option.name) for option in shown), default=0))
        lines: StyleAndTextTuples = []
        group = ""
        for place, option in enumerate(shown):
            if option.group != group:
                group = option.group
                lines.append(("class:group", f" {visible(group)}\n"))
            is_pointed = place == self._place
            detail = f"({option.refusal})" if option.refusal else option.summary
            start = f" {'>' if is_pointed else '-' if option.refusal else ' '} "
            text = f"{start}{option.name:<{width}}  {' '.join(detail.split())}"
            wrapped = _wrapped(text, width + 5)
            style = "class:disabled" if option.refusal else "class:pointer" if is_pointed else ""
            lines += [("[SetCursorPosition]", "")] * is_pointed + [(style, wrapped + "\n")]
        if lines:
            lines[-1] = (lines[-1][0], lines[-1][1].rstrip("\n"))
        return lines


def _wrapped(text: str, indent: int = 2) -> str:
    columns = max(50, get_app().output.get_size().columns - 1)
    return textwrap.fill(visible(text), columns, subsequent_indent=" " * indent)
