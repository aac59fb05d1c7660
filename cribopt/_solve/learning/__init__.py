"""Teaching the learnt player by self-play, for any variant."""
