"""The list of named house rules, and what can be done with each."""

from functools import partial

from tutor.activities import house_rules
from tutor.activities.house_rules import RuleSet
from tutor.formats.markdown import literal
from tutor.ui.dialogs import OneOf, make_sure
from tutor.ui.house_rules.editor import EditorScreen
from tutor.ui.menu import MenuScreen
from tutor.ui.widgets.choices import Choice

_USES = (
    Choice("play", "Play with these rules"),
    Choice("referee", "Ask the referee"),
    Choice("scores", "Keep score"),
    Choice("rules", "See the crib sheet"),
    Choice("edit", "Change or rename"),
    Choice("delete", "Delete"),
)


class SetsScreen(MenuScreen):
    TITLE = "House rules"
    HELP = INTRODUCTION = (
        "Every table plays a little differently. Choose your switches once and name the set: it "
        "is then on offer in play, the referee, the score keeper and the crib sheet. Lessons and "
        "puzzles keep to the rules that they name."
    )

    def menu(self) -> list[Choice]:
        named = [
            Choice(each, each.label, detail=_summary(each))
            for each in house_rules.sets(self.tutor.profile)
        ]
        return [Choice(None, "New set of house rules"), *named]

    def chosen(self, rule_set: RuleSet | None) -> None:
        if rule_set is None:
            self.app.push_screen(EditorScreen())
            return
        game = rule_set.game
        changes = [f"- {literal(game.entries[key].text)}" for key in game.switched]
        text = "\n".join([f"{game.name}, with these changes:" if changes else game.name, *changes])
        self.app.push_screen(OneOf(text, _USES, title=rule_set.label), partial(self._use, rule_set))

    def _use(self, rule_set: RuleSet, use: str | None) -> None:
        if use == "edit":
            self.app.push_screen(EditorScreen(rule_set))
        elif use == "delete":
            question = f"Delete {literal(rule_set.label)}? Games already begun keep their rules."
            make_sure(self.app, question, "Delete", "Keep it", partial(self._delete, rule_set))
        elif use:
            self.tutor.go(f"{use}:{rule_set.key}")

    def _delete(self, rule_set: RuleSet) -> None:
        house_rules.delete(self.tutor.profile, rule_set)
        self.reload()


def _summary(rule_set: RuleSet) -> str:
    game = rule_set.game
    changes = ", ".join(game.entries[key].title.lower() for key in game.switched)
    return f"{game.name}: {changes or 'nothing switched'}"
