"""An activity's quick judge says of any draft what tracing it says."""

from random import Random

import pytest

from tests.rigs.mends import works_when_traced
from tracetable.store.library import built_in_lessons
from tracetable_engine.tasks.trial import meets_its_goal
from tracetable_engine.workshop import RUN, TRY, Offer

MAKES = [
    lesson
    for lesson in built_in_lessons()
    if lesson.kind == "make" and lesson.traced.workshop.quick_judge(lesson.setup, ())
]


def drafts_near(example, workshop, dice):
    """Each draft on the way to the example, and each with one change at random."""
    draft = workshop.blank(example)
    while change := workshop.towards(draft, example):
        yield (draft := workshop.edit(draft, change))
        said = ()
        while isinstance(found := workshop.edit(draft, said), Offer):
            said += (dice.choice([it for it in found.choices if it not in (RUN, TRY)]),)
        yield found


@pytest.mark.parametrize("lesson", MAKES, ids=lambda lesson: lesson.id)
def test_on_the_way_to_a_makes_example(lesson):
    drafts = [*drafts_near(lesson.setup, lesson.traced.workshop, Random(0))]
    traced = [works_when_traced(lesson.traced, draft) for draft in drafts]
    assert [meets_its_goal(lesson.traced, draft) for draft in drafts] == traced
    assert {*traced} == {True, False}
