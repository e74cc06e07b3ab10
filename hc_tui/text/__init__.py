"""Playing by lines of text or JSON, with no map."""
