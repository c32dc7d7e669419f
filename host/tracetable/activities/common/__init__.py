"""What an activity's folder may give, what stands in for the rest, and what all of them share."""
