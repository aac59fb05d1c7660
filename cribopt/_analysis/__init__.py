"""The value of tosses, plays and scores. Returns results and never prints."""
