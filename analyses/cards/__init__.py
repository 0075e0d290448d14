"""The parts of the `cards` study: what each card does, and how much the deal decides."""
