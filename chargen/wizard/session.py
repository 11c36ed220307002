"""The wizard: walk the rules, go back on request, and end with a review."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, field

from chargen.engine import keypaths
from chargen.engine.character import Character, Rules, build
from chargen.engine.editing import Completer
from chargen.engine.interview import Interview
from chargen.engine.keypaths import Record
from chargen.engine.questions import Stage
from chargen.errors import Problem
from chargen.wizard.asking import ANOTHER_MARK, EMPTY_MARK
from chargen.wizard.drafts import Draft
from chargen.wizard.prompts.prompter import Back, Option, Prompter, SuggestRest
from chargen.wizard.walk import Step, Walk

_FINISH = "Finish"
_LONGEST_SUMMARY = 200


@dataclass
class Wizard:
    """`settled` keys are not asked when missing. `excused` problems do not block the finish."""

    prompter: Prompter
    rules: Rules
    kind_name: str
    draft: Draft
    settled: Collection[str] = ()
    excused: Sequence[Problem] = ()
    shows_state: bool = False
    on_reply: Callable[[], None] = lambda: None
    _revisit: set[str] = field(default_factory=set)

    def introduce(self, title: str) -> None:
        self.prompter.say(
            f"{title}\nEnter takes the suggestion, {ANOTHER_MARK} offers another, and {EMPTY_MARK} "
            f"leaves an answer empty.\n{self.prompter.keys}"
        )

    def run(self) -> Character:
        """The finished character. Its broken rules, if any are allowed, are listed in it."""
        earlier: list[Step] = []
        while True:
            walk = Walk(self.draft, self.prompter, self.settled, self._revisit, self.on_reply)
            try:
                build(self.rules, self.kind_name, walk)
            except Back:
                self._go_back(walk, is_from_review=bool(earlier))
                continue
            self._report_losses(earlier, walk)
            earlier = walk.steps
            character = build(self.rules, self.kind_name, Interview(keypaths.tidied(walk.record)))
            try:
                if self._review(walk.steps, character):
                    return character
            except Back:
                earlier = []
                self._go_back(walk, is_from_review=False)
            except SuggestRest:
                pass

    def _go_back(self, walk: Walk, is_from_review: bool) -> None:
        """To the last question answered; but out of a change begun in the review, back to that."""
        answered = [step for step in walk.steps if step.question.key in self.draft.typed]
        is_in_section = bool(answered and walk.last_heading == answered[-1].heading != "")
        was_revisiting = bool(self._revisit)
        if is_from_review and is_in_section:
            self._revisit.update([answered[-1].question.key, list(walk.asked)[-1]])
        elif answered and not (is_from_review and was_revisiting):
            self._revisit = {answered[-1].question.key}
        elif is_from_review:
            self._revisit = set()

    def _report_losses(self, earlier: list[Step], walk: Walk) -> None:
        for question, answer, _ in earlier:
            if answer and question.key not in walk.asked and question.stage is not Stage.SCRATCH:
                self.prompter.say(f"No longer used: {question.prompt}: {question.show(answer)}")

    def _review(self, steps: list[Step], character: Character) -> bool:
        """Whether the person is done. If not, the keys that they chose are marked to revisit."""
        lines: dict[str, list[Step]] = {}
        for step in steps:
            stage = step.question.stage
            is_hidden = stage is Stage.STATE and not self.shows_state
            if not (is_hidden or (stage is Stage.SCRATCH and not step.heading)):
                lines.setdefault(step.heading or step.question.prompt, []).append(step)
        problems = [problem for problem in character.problems if problem not in self.excused]
        refusal = "; ".join(map(str, problems)) if not self.draft.bend_rules else ""
        options = [Option(title, _summary(group)) for title, group in lines.items()]
        options.insert(0, Option(_FINISH, "save it as it stands", refusal=refusal))
        choice = self.prompter.select("Review: finish, or pick what to change", options, _FINISH)
        self._revisit = {step.question.key for step in lines.get(choice, [])}
        return choice == _FINISH


def _summary(steps: list[Step]) -> str:
    parts = []
    for question, answer, heading in steps:
        if answer is not None and question.stage is not Stage.SCRATCH:
            name = question.key.rpartition(".")[2]
            is_plain = not heading or name.isdecimal() or name == heading.lower()
            named = "" if is_plain else f"{name.replace('_', ' ')} "
            if shown := question.show(answer):
                parts.append(named + shown)
    text = ", ".join(parts)
    return text if len(text) <= _LONGEST_SUMMARY else f"{text[:_LONGEST_SUMMARY]}... (and more)"


def prompting(
    prompter: Prompter, seed: int, bend_rules: bool, shows_state: bool = False
) -> Completer:
    """Complete a saved character's changed answers by asking."""

    def complete(old: Character, answers: Record, settled: Collection[str]) -> Character:
        draft = Draft(seed, answers, bend_rules=bend_rules or old.bend_rules)
        wizard = Wizard(
            prompter, old.rules, old.kind_name, draft, settled, old.problems, shows_state
        )
        wizard.introduce(f"{old.title}. Ctrl-C stops, and leaves the file as it is.")
        return wizard.run()

    return complete
