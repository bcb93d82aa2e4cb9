"""What is printed: numbers, symbols and sentences. No Qt."""
