"""Input counts only for what the person could see. The clock is the driver's, so none is timed."""

import random
from functools import partial

import pytest
from textual import events
from textual.widgets import OptionList

from tests.puzzles.samples import DRAW, REMARRY, RICH, puzzle
from tests.terminal.driver import StoppedClock, drive
from tests.terminal.test_play import DRAW_THE_TRUMP, middle, playing
from tests.terminal.test_puzzles import playing as solving
from tests.terminal.test_review import RECORD
from tests.terminal.test_score_keeper import keeping, stored
from tutor.app import user_files
from tutor.app.activity import CANCEL, Activity
from tutor.app.puzzles.player import AHEAD, open_puzzles
from tutor.app.scores.keeper import ScoreKeeper
from tutor.app.scores.sheet import Sheet
from tutor.engine.cards import codes
from tutor.frontends.terminal.debounce import AllowsRepeats, Debouncer
from tutor.frontends.terminal.widgets.canvas import Painted
from tutor.frontends.terminal.widgets.choices import Choices
from tutor.frontends.terminal.widgets.picker import CardPicker
from tutor.games import load_game


async def double_click(user, x, y):
    await user.mouse(x, y)
    with user.hurrying():
        await user.mouse(x, y)


async def double_click_on(user, text):
    await user.until(lambda: user.find(text), repr(text))
    x, y = user.find(text)[-1]
    await double_click(user, x + len(text) // 2, y)


async def double_key(user, key):
    await user.press(key)
    with user.hurrying():
        await user.press(key)


def keys_counted(*presses, repeats=False):
    """Each press is a key and the seconds since the one before. `None` is the computer's move."""
    debouncer, counted = Debouncer(), []
    clock = debouncer.clock = StoppedClock()
    for key, clock.between in presses:
        if key is None:
            clock.time += clock.between
            debouncer.changed(unasked=True)
        elif debouncer.accepts_key(events.Key(key, None), None, repeats=repeats):
            counted.append(key)
    return counted


def test_a_key_held_down_acts_once():
    assert keys_counted(*[("enter", 0.04)] * 50) == ["enter"]


def test_quick_deliberate_keys_all_count():
    assert len(keys_counted(*[("enter", 0.35)] * 5)) == 5
    assert len(keys_counted(*[("3", 0.02), ("enter", 0.02)] * 5)) == 10
    assert len(keys_counted(*[("left", 0.01)] * 5)) == 5
    assert len(keys_counted(*[("s", 0.01)] * 5, repeats=True)) == 5


def test_enter_does_not_answer_a_move_that_could_not_yet_be_seen():
    assert keys_counted((None, 1), ("enter", 0.05)) == []
    assert keys_counted((None, 1), ("enter", -0.5)) == []  # given while the screen was busy
    assert keys_counted((None, 1), ("enter", 0.2)) == ["enter"]


async def test_a_double_click_on_score_it_saves_no_other_score():
    async with keeping() as user:
        await user.press("n", *"90", "enter", *"70")
        ((x, y),) = user.find("Score it")
        await double_click(user, x + 7, y)  # Its last letter lies over a button of the pad.
        await user.see("Deal 2")
        assert stored()[0].startswith("Ann 90, Bob 70 ")


async def test_a_score_is_marked_once_but_a_stepper_steps_twice():
    async with keeping() as user:
        await double_click_on(user, "k Ann")
        await double_key(user, "Q")
        assert stored()[0].startswith("Ann 80, Bob 60 ")
        await user.press("o")
        await double_click_on(user, "+100")
        await user.press("enter")
        assert stored()[0].startswith("Ann 280, Bob 60 ")


@pytest.mark.parametrize("by_mouse", [True, False])
async def test_doubling_a_card_that_wins_the_trick_leads_no_other(by_mouse):
    table = middle(north="7S 8S 9S 7D 8D 9D 7C", south="AS KC QD JC AD 10D 8H JS", trick="9C")
    async with playing(table) as (user, session):
        picker = await user.picker()
        await user.key_card("KC")
        region = picker.target_region(picker.cursor)
        await (
            double_click(user, region.x + 1, region.y + 1)
            if by_mouse
            else double_key(user, "enter")
        )
        assert [codes(a.cards) for a in session.deal.actions if a.kind == "play"] == ["KC"]
        assert session.state.to_move == 0


async def test_a_card_pressed_before_the_computer_moves_is_not_played_on_release():
    async with playing(DRAW_THE_TRUMP) as (user, session):
        region = (await user.picker()).target_region(0)
        place = (None, region.x + 1, region.y + 1, 0, 0, 1, False, False, False)
        user.app.post_message(events.MouseDown(*place))
        await user.settle()
        user.app.debouncer.changed(unasked=True)
        user.app.post_message(events.MouseUp(*place))
        await user.settle()
        assert session.deal.actions == []
        await user.mouse(region.x + 1, region.y + 1)
        assert session.deal.actions


async def test_a_double_click_on_no_leaves_why_not_unanswered():
    async with solving(puzzle(REMARRY)) as user:
        await double_click_on(user, " No ")
        assert user.sees("Why not?") and not user.screen.activity.attempt.missed


async def test_typing_loses_no_doubled_letter_and_keeps_its_capitals():
    async with drive("referee") as user:
        with user.hurrying(0.01):
            await user.type("QUEEN of spadesss")
            await user.press("backspace", "backspace")
        assert user.sees("QUEEN of spades ")


async def test_a_doubled_key_that_opens_a_line_to_type_on_types_nothing():
    async with drive("real-cards") as user:
        await double_key(user, "1")
        assert user.sees("What can I declare?") and user.screen.focused.value == ""


async def test_caps_lock_changes_no_command_but_the_score_keepers_own():
    async with solving(puzzle(REMARRY)) as user:
        await user.press("H")
        assert user.screen.activity.attempt.hints == 1
        await user.press("escape", "Q")
        assert user.app.return_code == 0
    async with keeping() as user:
        await user.press("k", "K", "Q", "U")
        assert stored()[0].startswith("Ann 80, Bob 80 ")


# Every kind of screen, as a route and the keys that lead on from it.
PLACES = {
    "home": ("home",),
    "lessons": ("lessons",),
    "lesson": ("lesson:tricks",),
    "lesson cards": ("lesson:tricks", "n", "n"),
    "puzzle menu": ("puzzles",),
    "puzzle": ("puzzles:next",),
    "new game": ("play",),
    "game": ("play", "enter"),
    "box of choices": ("play", "enter", "m"),
    "saved games": ("games",),
    "referee": ("referee",),
    "new sheet": ("scores", "enter"),
    "house rules": ("house-rules",),
    "editor": ("house-rules", "s"),
    "five questions": ("house-rules", "enter"),
    "profiles": ("profiles",),
    "prompt": ("explorer:cards", "e"),
    "settings": ("settings",),
    "history": ("explorer",),
    "matrix": ("compare",),
    "pair": ("compare:two",),
    "timeline": ("explorer:timeline",),
    "same cards": ("explorer:cards",),
    "two tables": ("explorer:tables",),
    "what if": ("explorer:what-if",),
    "note": ("term:trick",),
}
_OF_EACH_WIDGET = 12


def targets(user):
    """Each button, card, key and row on the screen: its widget, its number and where to click."""
    for widget in user.screen.query("*"):
        if isinstance(widget, Painted) and widget.region:
            numbers = dict.fromkeys(n for _, n in widget._drawing(widget.size.width).targets)
            places = [(n, widget.target_region(n).center) for n in numbers]
        elif isinstance(widget, OptionList) and (area := widget.content_region):
            places = [(y, (area.x + 3, area.y + y)) for y in range(min(3, widget.option_count))]
        else:
            continue
        for number, (x, y) in places[:_OF_EACH_WIDGET]:
            if user.screen.region.contains(int(x), int(y)):
                yield widget, number, (int(x), int(y))


@pytest.fixture
def commands(monkeypatch):
    sent, send = [], Activity.send
    monkeypatch.setattr(Activity, "send", lambda self, each: sent.append(each) or send(self, each))
    return sent


async def rest(user):
    """Wait for any work whose outcome is to be shown. A simulation shows results as it goes."""
    activity = getattr(user.screen, "activity", Activity())
    if activity.job and user.screen.offers(CANCEL):
        return
    await user.until(lambda: not activity.job or activity.job.work.id == AHEAD)


async def acts_once(user, commands, gesture):
    def standing():
        chosen = [picker.selected for picker in user.screen.query(CardPicker)]
        return len(commands), user.app.screen_stack, chosen

    await gesture()
    await rest(user)
    once = standing()
    with user.hurrying():
        await gesture()
    assert standing() == once, f"{gesture} acted twice:\n{user.text}"


async def each_gesture_acts_once(user, commands, arrive):
    async def afresh():
        user.app.go("home")
        await user.settle()
        user.app.clear_notifications()
        random.seed(1)
        await arrive()
        await rest(user)
        return list(targets(user))

    count = len(await afresh())
    assert count
    for index in range(count):
        for widget, _, place in (await afresh())[index : index + 1]:
            quits = "Quit" in user.lines[place[1]][place[0] - 4 : place[0] + 5]
            click = events.MouseDown(None, *place, 0, 0, 1, False, False, False)
            if not (quits or (isinstance(widget, AllowsRepeats) and widget.takes_repeats(click))):
                await acts_once(user, commands, partial(user.mouse, *place))
        if isinstance(widget, Choices | CardPicker):
            for widget, number, _ in (await afresh())[index : index + 1]:
                if widget.focusable:
                    setattr(widget, "index" if isinstance(widget, Choices) else "cursor", number)
                    user.screen.set_focus(widget)
                    await acts_once(user, commands, partial(user.press, "enter"))


@pytest.mark.parametrize(
    "name",
    [n if n in ("note", "new game") else pytest.param(n, marks=pytest.mark.deep) for n in PLACES],
)
async def test_every_button_and_card_acts_once_when_doubled(name, commands):
    route, *keys = PLACES[name]
    async with drive() as user:

        async def arrive():
            user.app.go(route)
            await user.settle()
            await user.press(*keys)

        await each_gesture_acts_once(user, commands, arrive)


@pytest.mark.deep
@pytest.mark.parametrize("name", ["sheet", "count", "find", "ending", "review", "steps"])
async def test_the_same_on_screens_that_no_route_opens(name, commands):
    record = user_files.write_new("record.toml", RECORD)
    async with drive() as user:
        learner = user.app.learner

        async def arrive():
            if name in ("review", "steps"):
                user.app.go(f"record:{record}")
                await user.see("Every trick")
            elif name in ("sheet", "count"):
                sheet = Sheet(load_game().rules, "bezique", ("Ann", "Bob"))
                await user.open(ScoreKeeper(learner, sheet))
            else:
                asked = puzzle(RICH if name == "find" else DRAW)
                await user.open(open_puzzles(learner, [asked], "Test"))
            await user.settle()
            await user.press(*{"count": ["n"], "steps": ["enter"]}.get(name, []))

        await each_gesture_acts_once(user, commands, arrive)


async def test_a_key_does_not_act_on_a_screen_that_is_not_there_yet():
    async with drive() as user:
        user.app.go("play")
        assert not await user.app.run_action("back", user.app.screen)
        await user.see("New game")


async def test_two_keys_queued_for_one_screen_open_one_other():
    async with drive() as user:
        home = user.app.screen
        for key in "25":
            home.post_message(events.Key(key, key))
        await user.see("New game")
        assert user.app.screen_stack[-2] is home
