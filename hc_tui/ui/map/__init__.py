"""The map on the screen: colours, scrolling and the cursor."""
