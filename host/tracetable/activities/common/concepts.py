"""The ideas that questions practise, by which a class's progress is told."""

from enum import StrEnum


class Concept(StrEnum):
    CONDITION = "testing a condition"
    VALUE = "updating a value"
    LOOP = "following a loop"
    STATE = "remembering state"
    DIRECTION = "following a direction"
