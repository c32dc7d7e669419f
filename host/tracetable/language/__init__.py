"""What pupils are told, in no language yet, and the languages that can put it into words."""
