"""What an activity's `program.py` is written with: blocks that know their own Python."""
