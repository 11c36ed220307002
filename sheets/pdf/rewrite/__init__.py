"""Writing a PDF again without losing what people added to it in other programs."""
