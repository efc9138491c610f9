"""What `hudep parse` reads and writes: files to passages, to Docs, to output."""
