"""Results as text, charts and printable sheets."""
