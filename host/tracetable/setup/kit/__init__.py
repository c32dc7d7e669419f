"""The build kit: lists, a wiring picture and cutting files, all made from a profile."""
