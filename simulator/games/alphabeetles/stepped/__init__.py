"""One game stepped from Python, for Python bots, people and replays."""
