"""What a study hands back: its figures, findings and transcripts, or why there are none."""
