"""The data folder as one file, and adding such a file to another folder.

`archive` writes and opens the file. `plan` works out what is new in it, which is slow and changes
nothing. `taking` then enters that in one transaction.
"""
