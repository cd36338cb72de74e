"""Functions that draw the pieces of a screen, such as buttons, cards and charts, for any scene."""
