"""What every study does: play arms on the same deals, estimate their figures and judge them."""
