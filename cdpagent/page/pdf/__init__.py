"""PDFs in the browser's own viewer."""
