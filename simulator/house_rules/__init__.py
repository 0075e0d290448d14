"""House rules: conditions and effects that a designer combines in a config file."""
