"""What each button is called in the kit, and the hole that it needs."""

from tracetable_hardware.panel import Button

STEP_MM = 30
SMALL_MM = 24
TEACHER_MM = 12
FINGER_MM = 20  # the well above the teacher's button


def name(button: Button) -> str:
    return f"seat {button}" if button[0].isdigit() else str(button)


def hole_mm(button: Button) -> int:
    if button == Button.TEACHER:
        return TEACHER_MM
    return STEP_MM if button.endswith("step") else SMALL_MM
