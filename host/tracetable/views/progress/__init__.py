"""A class's report: in words and charts for the page and the PDF, and as a workbook."""
