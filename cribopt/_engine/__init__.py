"""The one evaluator of tosses and cards, and the array code that it and its trainer share."""
