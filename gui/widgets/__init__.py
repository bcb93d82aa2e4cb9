"""Small widgets that several panels and controls use."""
