"""How far the learner has come in a course: a card for each lesson, turned up once it is done."""

from rich.style import Style

from tutor.activities.lessons.run import progress_key
from tutor.exercises.lessons.model import Lesson
from tutor.exercises.lessons.outline import courses
from tutor.progress import lessons
from tutor.progress.profiles import Profile
from tutor.ui.styles import stylesheet
from tutor.ui.widgets.canvas import Canvas, Painted
from tutor.ui.widgets.card_art import SMALL, draw_back, draw_token


class Track(Painted):
    DEFAULT_CSS = stylesheet("track")
    ROWS = SMALL.height + 4

    _course = ""
    _done: tuple[bool, ...] = ()
    _here = 0

    def show(self, lesson: Lesson | None, profile: Profile) -> None:
        """Show the course that `lesson` is in. A teacher's lesson is in none."""
        key = lesson and progress_key(lesson)
        for course in courses():
            ids = [each.id for each in course.lessons]
            if key in ids and len(ids) > 1:
                progress = lessons.load(profile)
                self._done = tuple(progress.of(e.id, e.step_ids).finished for e in course.lessons)
                self._course, self._here, self.display = course.title, ids.index(key), True
                self.repaint()
                return
        self.display = False

    def paint(self, canvas: Canvas) -> None:
        count = len(self._done)
        step = min(SMALL.width + 1, (canvas.width - SMALL.width - 2) // max(1, count - 1))
        left = (canvas.width - step * (count - 1) - SMALL.width) // 2
        for place in range(count):
            x = left + place * step
            if self._done[place]:
                draw_token(canvas, x, 1, str(place + 1), bright=place == self._here)
            else:
                draw_back(canvas, x, 1, SMALL)
        tally = f"{self._course}: {sum(self._done)} of {count} lessons done"
        canvas.put_centred(0, SMALL.height + 2, canvas.width, tally, Style(bold=True))
        canvas.extend(self.ROWS)
