"""The codes on the test card, with which a camera is set up.

They have the form of a card's code, so that they are just as hard to read. Their check digits are
wrong, so no game can ever take one for a card. Printed sheets depend on them: they never change.
"""

SIZES = {"2718281828459254": 25, "3141592653589207": 20, "1618033988749159": 15}
"""Each code's side in millimetres, from a card's down to a label's."""
