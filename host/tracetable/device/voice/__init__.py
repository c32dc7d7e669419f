"""The table says its caption aloud. None of this is loaded unless the profile asks for it."""
