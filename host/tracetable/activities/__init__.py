"""All that is particular to showing one activity, in a folder that has the activity's name."""
