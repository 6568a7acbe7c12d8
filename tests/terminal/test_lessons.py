"""Lessons taken through the real interface, by keys and by mouse."""

import pytest
from textual import events

from tests.app.learning import new_learner
from tests.terminal.driver import drive
from tutor.app.lessons.player import LessonActivity
from tutor.engine import legal_actions
from tutor.frontends.terminal.widgets.picker import CARD_KEYS
from tutor.frontends.terminal.widgets.prose import Prose
from tutor.lessons.outline import courses, outlines
from tutor.lessons.parser import find_lesson
from tutor.lessons.table_tasks import PLAY_DEAL, DealTask
from tutor.lessons.task_readers import KINDS
from tutor.store import lessons

NEVER_WRONG = ("read", "watch", "deal")
SHIFTED = {
    "!": "exclamation_mark",
    "@": "at",
    "#": "number_sign",
    "$": "dollar_sign",
    "%": "percent_sign",
}


async def hit(user, *keys):
    """Press keys without the pilot's wait for an idle processor, which costs far more."""
    for key in keys:
        user.app.post_message(events.Key(SHIFTED.get(key, key), key if len(key) == 1 else None))
    await user.settle()


def keys_for(screen, answer):
    if isinstance(answer, str):
        ids = [choice.id for choice in screen.page.buttons.choices]
        if screen.page.buttons.numbered:
            return [str(ids.index(answer) + 1)]
        return [{"pass": "p", "exchange": "e"}.get(answer, "enter")]
    picker = screen.stage.picker
    digits = [CARD_KEYS[picker.cards.index(card)] for card in answer]
    if picker.pick == "one" or (picker.pick == "either" and len(answer) == 1):
        return [*digits, "enter"]
    return [*(key for digit in digits for key in (digit, "space")), "enter"]


async def give(user, answer):
    run = user.screen.activity.session
    before = run.feedback, run.task
    await hit(user, *keys_for(user.screen, answer))
    await user.until(lambda: (run.feedback, run.task) != before, "the answer to be judged")
    assert not any(prose.max_scroll_y for prose in user.screen.query(Prose) if prose.display)


async def play_the_deal(user):
    lesson_screen = user.screen
    assert lesson_screen.page.buttons.choices[0].id == PLAY_DEAL.id
    await hit(user, "enter")
    await user.until(lambda: user.screen is not lesson_screen, "the deal")
    table, session = user.screen, user.screen.activity.session

    def queried():
        return any(choice.key == "y" for choice in table.buttons.choices)

    while True:
        await user.until(lambda: session.turn != "computer", "my turn")
        if session.state.over:
            break
        state = session.state
        if state.phase == "declare" and user.sees("What can you declare?"):
            # Nothing is offered, so the learner picks the cards.
            cards = next(each.cards for each in legal_actions(state) if each.kind == "declare")
            held = (await user.picker()).cards
            keys = [*(key for c in cards for key in (CARD_KEYS[held.index(c)], "space")), "enter"]
        elif state.phase == "declare":
            keys = [table.buttons.choices[0].key]
        else:
            card = next(each.cards[0] for each in legal_actions(state) if each.kind == "play")
            keys = [CARD_KEYS[(await user.picker()).cards.index(card)], "enter"]
        await hit(user, *keys)
        await user.until(lambda state=state: session.state is not state or queried(), "my move")
        if queried():
            await hit(user, "y")
            await user.until(lambda state=state: session.state is not state, "my move")
    await hit(user, "n")
    await user.see("This deal")
    await hit(user, "n")
    run = lesson_screen.activity.session
    await user.until(lambda: run.step.id in run.credits, "the deal to be marked as played")
    assert table not in user.app.screen_stack


async def finish(user, *, deals):
    run = user.screen.activity.session
    run.rng.seed(run.lesson.id)
    while not run.over:
        index = run.index
        if isinstance(run.task, DealTask) and not deals:
            await hit(user, "right", "enter")
        else:
            if isinstance(run.task, DealTask):
                await play_the_deal(user)
            while not run.done:
                await give(user, run.task.solution())
            assert run.tone != "bad"
            await hit(user, "enter")
        await user.until(lambda index=index: run.index > index, "the next step")


async def finish_course(course, *, deals):
    """Each lesson is reached by the button that ends the one before."""
    async with drive(f"lesson:{course.lessons[0].id}") as user:
        for lesson in course.lessons:
            await user.until(
                lambda lesson=lesson: user.screen.activity.session.lesson.id == lesson.id, lesson.id
            )
            await finish(user, deals=deals)
            run = user.screen.activity.session
            skipped = not deals and any(step.kind == "deal" for step in run.lesson.steps)
            done = "ready for a real game" if run.lesson.test else "Lesson done"
            assert user.sees("Still to do" if skipped else done)
            if skipped:
                await hit(user, "down")  # past "Do what I skipped"
            if lesson is not course.lessons[-1]:
                await hit(user, "enter")
            assert (lesson.id in lessons.load(user.app.learner.profile).finished) != skipped


@pytest.mark.parametrize("course", courses(), ids=lambda course: course.id)
@pytest.mark.sample(1)
async def test_every_lesson_can_be_finished(course):
    await finish_course(course, deals=False)


@pytest.mark.deep
@pytest.mark.parametrize("course", courses(), ids=lambda course: course.id)
async def test_every_lesson_can_be_finished_with_its_deals_played_out(course):
    await finish_course(course, deals=True)


async def test_a_coached_deal_is_played_inside_a_lesson():
    async with drive("lesson:brisques") as user:
        await finish(user, deals=True)
        assert lessons.load(user.app.learner.profile).credits["brisques", "your-first-tricks"] == 1


def first_step_of(kind):
    for lesson in (find_lesson(each.id) for course in courses() for each in course.lessons):
        for step in lesson.steps:
            if step.kind == kind:
                return lesson._replace(steps=(step,))
    raise AssertionError(f"no lesson has a {kind} step")


async def test_every_kind_of_step_meets_a_wrong_answer_with_a_reason_a_hint_and_the_answer():
    async with drive() as user:
        for kind in sorted(set(KINDS) - set(NEVER_WRONG)):
            lesson = first_step_of(kind)
            await user.open(LessonActivity(user.app.learner, lesson))
            await user.settle()
            task = user.screen.activity.session.task
            wrong = next(each for each in task.answers() if task.judge(each).result == "wrong")
            for help_given in ("Try again", "Hint:", "The answer:"):
                await give(user, wrong)
                assert user.sees(f"Not quite. {task.judge(wrong).text[:30]}"), user.text
                assert user.sees(help_given), user.text
            while not user.screen.activity.session.done:
                await give(user, user.screen.activity.session.task.solution())
            assert user.sees("Right.")
            assert (
                lessons.load(user.app.learner.profile).credits[lesson.id, lesson.steps[0].id] == 0
            )
            await hit(user, "escape")


async def test_the_first_lesson_by_mouse_alone():
    async with drive() as user:
        for words in ("Start here", "the full course", "What is a trick?"):
            await user.click(words)
        await user.click("Next")
        await user.click("Next")
        for card in ("AC", "10C", "KC", "9C"):
            await user.click_card(card)
        await user.click("Check")
        await user.see("From the top: A♣ 10♣ K♣ 9♣")
        await user.click("Next")
        await user.click_card("KD")
        await user.see("Not quite. 10♦ ranks above K♦")
        for card in ("10D", "10S", "8C", "AH", "10H"):
            await user.click_card(card)
            await user.see("Right.")
            await user.click("Finish" if card == "10H" else "Next")
        await user.see("Right first time: 5 of 6")
        await user.click("Stop here")
        await user.click("Back", nth=-1)
        await user.see("Today · Trumps")


async def test_a_lesson_resumes_where_it_was_left():
    async with drive("lesson:marriages") as user:
        await user.press("enter", "n")
        await user.see("Step 3 of 6")
    async with drive() as user:
        await user.see("Your first marriage")
        await user.press("r")
        await user.see("Step 3 of 6")
        await user.press("u")
        await user.see("Step 2 of 6")


async def test_enter_on_a_lone_card_selects_it_and_is_no_mistake():
    async with drive("lesson:marriages") as user:
        await user.press("n", "n", "6", "enter", "7", "space", "enter")
        await user.see("Right. K♦ Q♦: marriage")
        assert lessons.load(user.app.learner.profile).credits["marriages", "declare-one"] == 1


async def test_declare_never_plays_a_lone_card():
    steps = (step for name in outlines() for step in find_lesson(name).steps)
    step = next(each for each in steps if each.task.display().pick == "either")
    lesson = find_lesson("marriages")._replace(steps=(step,))
    async with drive(activity=lambda: LessonActivity(new_learner(), lesson)) as user:
        await user.press("space", "d")
        await user.see("First select the cards")
        assert not user.screen.scene.prompt


async def test_the_arrows_cross_between_the_cards_and_the_buttons():
    async with drive("lesson:marriages") as user:
        await user.press("n", "n", "down", "right", "enter")
        await user.see("There is something here that scores 20")
        await user.press("down", "up", "6", "space", "7", "space", "d")
        await user.see("Right.")


async def test_a_term_opens_the_glossary():
    async with drive("lesson:trumps") as user:
        await user.click("plain suits")
        await user.see("Any of the three suits")


async def test_the_test_sends_you_back_to_what_you_missed():
    async with drive("lesson:final-test") as user:
        run = user.screen.activity.session
        run.rng.seed(1)
        while not run.over:
            if not run.done:
                task, miss = run.task, run.step.draw.review in ("brisques", "reuse")
                wrong = (each for each in task.answers() if task.judge(each).result == "wrong")
                await give(user, next(wrong) if miss else task.solution())
                if miss:
                    await user.see("The rule.")
                    await user.see("Try one like it")
                    await hit(user, "enter")
                    await user.until(lambda: not run.done)
                    await give(user, run.task.solution())
            index = run.index
            await hit(user, "enter")
            await user.until(lambda index=index: run.index > index)
        assert user.sees("You got 15 of 17")
        assert user.sees("ready for a real game")
        assert user.text.count("Go back to") == 2
        await user.click("Go back to: Using a card again")
        await user.see("A card that has scored can score again")


async def test_any_lesson_opens_from_the_course_list():
    async with drive("lessons:learn") as user:
        await user.press("down", "enter")
        await user.see("one suit is picked by chance")
        await user.press("escape")
        await user.see("step 1 of 6")
        await user.press("left", "down", "right")
        await user.see("Bringing tens home")
        await user.click("The ancestors")
        await user.click("Briscan: runs")
        await user.until(lambda: user.screen.scene.kind == "lessons.player")
        assert user.screen.activity.session.lesson.id == "briscan-runs"


async def test_an_unknown_lesson_gets_a_suggestion():
    async with drive("lesson:trump") as user:
        await user.see('Did you mean "trumps"?')


@pytest.mark.deep
async def test_the_guided_deal_is_lost_by_pressing_enter():
    async with drive("lesson:tonight-deal") as user:
        await hit(user, "enter")
        await user.see("Your lead")
        session = user.screen.activity.session
        for _ in range(200):
            await user.until(lambda: session.turn != "computer")
            if session.state.over:
                break
            await hit(user, "enter")
        ours, theirs = session.state.scores
        assert session.state.over and ours < theirs
