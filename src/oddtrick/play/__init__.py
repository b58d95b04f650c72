"""The two engines that turn cards into tricks."""
