"""A pptx file: the slides that Pandoc wrote, set anew on the layouts of a template."""
