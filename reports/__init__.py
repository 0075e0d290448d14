"""Tables in; charts, sentences, HTML and Markdown out."""
