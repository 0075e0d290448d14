"""What studies share: playing and judging arms, asking other players, line-ups, budgets and searching."""
