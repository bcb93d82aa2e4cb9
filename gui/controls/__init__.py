"""The bars above and below the plots."""
