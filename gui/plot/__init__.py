"""Drawing: axes, ink and layered plots. Knows nothing of logistic regression."""
