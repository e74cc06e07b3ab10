"""Between the layers: forces are handed down, and survivors taken back, by their strategic ids."""
