"""Three-player auction bridge: calls, bidding policies and scoring schemes."""
