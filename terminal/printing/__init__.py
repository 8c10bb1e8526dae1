"""What goes on paper: cards, labels, the rules sheet, the master's register and the debrief."""
