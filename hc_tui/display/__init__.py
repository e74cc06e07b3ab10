"""What a presenter may say: rows, sheets, scenes and maps. There are no colours here."""
