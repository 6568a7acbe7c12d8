"""A task's display as a scene: the one way in which lessons and puzzles show their cards."""

from tutor.activities.scene import CardRow, Option, Scene
from tutor.activities.table import shown, table_scene
from tutor.exercises.task import Display

HINT, SKIP = Option("hint", "Hint", "h"), Option("skip", "Skip")


def task_scene(kind: str, title: str, display: Display) -> Scene:
    options = tuple(Option(*option) for option in display.options)
    scene = Scene(kind, title, picking=display.pick, options=options)
    if display.view:
        table = table_scene(
            display.view,
            last_trick=display.last_trick,
            playable=display.playable,
            marked=display.marked,
            note=display.note,
            name_waiting=display.name_waiting,
        )
        return scene._replace(table=table)
    rows = (
        CardRow(shown(display.shown, display.trump), display.shown_labels),
        CardRow(shown(display.cards, display.trump, display.marked), display.labels),
    )
    return scene._replace(rows=tuple(row for row in rows if row.cards))
