"""A docx file: what its template and Pandoc leave to be done."""
