"""Cars keep to the road as the page moves them."""

from importlib.resources import files

from tests.rigs.trio import Trio, right_line
from tracetable.activities.drawing import board
from tracetable.language.language import ENGLISH

SCRIPT = (files("tracetable.views.web") / "pupils" / "motion.js").read_text("utf-8")
# Draws one board over another, and gives where the car is at each moment of what follows.
FILM = """async ([script, before, after]) => {
  const motion = await import(URL.createObjectURL(new Blob([script], {type: "text/javascript"})));
  document.body.innerHTML = before;
  const move = motion.noteTokens();
  document.body.innerHTML = after;
  move();
  const car = document.querySelector("[data-token]");
  return car.getAnimations().flatMap((slide) => Array.from({length: 20}, (_, n) => {
    slide.currentTime = (slide.effect.getTiming().duration * n) / 20;
    const {e, f} = new DOMMatrix(getComputedStyle(car).transform);
    return [e, f];
  }));
}"""


def test_a_car_that_is_teleported_or_put_back_never_crosses_the_grass(browser):
    trio, boards = Trio("garden-22"), []
    while trio.game.seat:
        trio.press(right_line(trio.game))
        boards.append(board(ENGLISH, trio.game.lesson, trio.game.shown.state))
    with browser.new_page() as page:
        to_the_teleport = page.evaluate(FILM, [SCRIPT, *boards[-2:]])
        assert {x for x, _ in to_the_teleport} == {350}  # column D, and then it is on G7
        assert min(y for _, y in to_the_teleport) == 50
        assert page.evaluate(FILM, [SCRIPT, boards[-1], boards[0]]) == []
