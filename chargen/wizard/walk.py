"""One pass through the rules that prompts for the answers it lacks.

Going back needs no undoing: the pass is dropped, and a new one stops at the earlier question.
"""

from collections.abc import Callable, Collection
from typing import Any, NamedTuple, TypeVar

from chargen.dice.dealer import Dealer
from chargen.engine import keypaths
from chargen.engine.interview import Interview, read_answer
from chargen.engine.questions import Choice, Points, Question, Stage
from chargen.errors import UnreadableError
from chargen.wizard.asking import put_question
from chargen.wizard.drafts import Draft
from chargen.wizard.prompts.prompter import Prompter, SuggestRest

T = TypeVar("T")


class Step(NamedTuple):
    """A question that the pass has answered, and the section that it stands in."""

    question: Question[Any]
    answer: Any
    heading: str


class Walk(Interview):
    """`revisit` holds the keys to ask again even though they have a legal answer."""

    interactive = True

    def __init__(
        self,
        draft: Draft,
        prompter: Prompter,
        settled: Collection[str],
        revisit: set[str],
        on_reply: Callable[[], None],
    ) -> None:
        super().__init__(draft.given, Dealer(draft.seed), settled)
        self.steps: list[Step] = []
        self.last_heading = ""
        self._draft = draft
        self._prompter = prompter
        self._revisit = revisit
        self._on_reply = on_reply
        self._to_tell: list[str] = []
        self._last_help = ""
        self._rushed_heading: str | None = None

    def tell(self, text: str) -> None:
        self._to_tell.append(text)

    def dice_for(self, key: str) -> Dealer:
        return Dealer(f"{self._draft.seed}:{key}")

    def slots(self, key: str, allowed: int, too_many: str) -> list[str]:
        if self._draft.bend_rules:
            return super().slots(key, allowed, too_many)
        self.count(key)
        keys = [f"{key}.{place}" for place in range(1, allowed + 1)]
        self.slot_keys += keys
        return keys

    def _answer(self, question: Question[T], optional: bool) -> T | None:
        self.last_heading = self.heading
        answer = self._find_answer(question, optional)
        self.steps.append(Step(question, answer, self.heading))
        self._to_tell.clear()
        return answer

    def _find_answer(self, question: Question[T], optional: bool) -> T | None:
        key = question.key
        is_held, answer, reason = self._held(question)
        is_revisit = key in self._revisit
        if is_held and not reason and not is_revisit and (optional or answer is not None):
            return answer
        if not is_held and not is_revisit:
            if key in self.settled or question.stage is Stage.STATE:
                return question.default
            if question.stage is Stage.REVIEW:
                return question.suggest(self.dice_for(key))
        if reason:
            self._prompter.say(f"{question.prompt} must change: {reason}")
            answer = answer if isinstance(question, Points) else None
        if isinstance(question, Choice):
            legal = [name for name in question.options if not self._refusal(question, name)]
            if len(legal) < (1 if optional else 2):
                return self._only(question, legal, optional)  # type: ignore[return-value]
        if is_revisit and not is_held and question.stage is Stage.STATE:
            answer = question.default
        was_open = is_revisit and not reason and (is_held or question.stage is not Stage.REVIEW)
        answer = self._reply(question, answer, optional, was_open)
        self._draft.typed[key] = answer
        self._revisit.discard(key)
        self._on_reply()
        return answer

    def _held(self, question: Question[T]) -> tuple[bool, T | None, str | None]:
        """Whether there is an earlier answer, what it is, and why it is no longer legal."""
        typed = self._draft.typed
        try:
            raw = (
                typed[question.key]
                if question.key in typed
                else keypaths.get(self.given, question.key)
            )
            answer = read_answer(question, raw)
        except UnreadableError as error:
            return True, None, str(error)
        if answer is None:
            return question.key in typed, None, None
        return True, answer, self._refusal(question, answer)

    def _refusal(self, question: Question[T], answer: T) -> str | None:
        is_bent = self._draft.bend_rules and question.stage is not Stage.SCRATCH
        return None if is_bent else question.refusal(answer)

    def _only(self, question: Choice, legal: list[str], optional: bool) -> str | None:
        """A choice that is none needs no prompt."""
        self._draft.typed.pop(question.key, None)
        self._revisit.discard(question.key)
        return legal[0] if legal and not optional else None

    def _reply(
        self, question: Question[T], current: T | None, optional: bool, was_open: bool
    ) -> T | None:
        dealer = self.dice_for(question.key)
        if self._to_tell:
            self._prompter.say("\n".join(self._to_tell))
        if self._rushed_heading != self.heading:
            self._rushed_heading = None
            if question.help and question.help != self._last_help:
                self._prompter.say(question.help)
            self._last_help = question.help
            try:
                reply: T | None = put_question(
                    self._prompter,
                    question,
                    current,
                    optional=optional,
                    dealer=dealer,
                    refusal=lambda answer: self._refusal(question, answer),
                    is_revisit=was_open,
                )
            except SuggestRest:
                self._rushed_heading = self.heading or None
            else:
                return reply
        is_usable = current is not None and not self._refusal(question, current)
        answer = current if is_usable else question.suggest(dealer)
        shown = "(none)" if answer is None else question.show(answer)
        self._prompter.say(f"  {question.prompt}: {shown}")
        return answer
