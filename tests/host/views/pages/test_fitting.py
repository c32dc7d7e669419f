import json

from tests.rigs.screenfuls import OUT_OF_VIEW, SCREENS, screenfuls


def test_the_board_the_question_and_every_answer_are_in_view_together(open_page, server):
    page, faults = open_page(server.link(), reduced_motion="reduce"), []
    page.wait_for_selector("body[data-turn]")
    page.evaluate("(json) => { window.screenfuls = JSON.parse(json); }", json.dumps(screenfuls()))
    for width, height in SCREENS:
        page.set_viewport_size({"width": width, "height": height})
        faults += page.evaluate(f"({OUT_OF_VIEW})(screenfuls)")
    assert not faults, "\n".join(faults)
