"""Speed and accuracy, measured beside the alternatives. See docs/speed.md and docs/method.md."""
