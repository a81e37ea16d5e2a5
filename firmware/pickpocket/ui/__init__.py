"""Drawing, texts and the screens that both games share."""
