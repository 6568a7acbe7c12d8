"""How far the learner has come in a course: a card for each lesson, turned up once it is done."""

from rich.style import Style

from tutor.activities.lessons.course import CourseTrack
from tutor.ui.styles import stylesheet
from tutor.ui.widgets.canvas import Canvas, Painted
from tutor.ui.widgets.card_art import SMALL, draw_back, draw_token


class Track(Painted):
    DEFAULT_CSS = stylesheet("track")
    ROWS = SMALL.height + 4

    _track = CourseTrack("", (), 0)

    def show(self, track: CourseTrack | None) -> None:
        self.display = track is not None
        if track:
            self._track = track
            self.repaint()

    def paint(self, canvas: Canvas) -> None:
        course, done, here = self._track
        count = len(done)
        step = min(SMALL.width + 1, (canvas.width - SMALL.width - 2) // max(1, count - 1))
        left = (canvas.width - step * (count - 1) - SMALL.width) // 2
        for place in range(count):
            x = left + place * step
            if done[place]:
                draw_token(canvas, x, 1, str(place + 1), bright=place == here)
            else:
                draw_back(canvas, x, 1, SMALL)
        tally = f"{course}: {sum(done)} of {count} lessons done"
        canvas.put_centred(0, SMALL.height + 2, canvas.width, tally, Style(bold=True))
        canvas.extend(self.ROWS)
