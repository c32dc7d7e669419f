"""The lesson maker: a teacher makes or edits a lesson by clicking."""
