"""The data folder as one file, and adding such a file to another folder.

`archive` writes and opens the file. `importing` works out what it would add, and then adds that.
"""
