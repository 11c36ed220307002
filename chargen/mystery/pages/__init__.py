"""What a case prints: the Referee's page, its cards, and the players' handout."""
