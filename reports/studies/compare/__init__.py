"""The sentences and charts of the main job."""
