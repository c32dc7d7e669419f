"""The sentences that people read, kept as data beside the code that picks them."""
