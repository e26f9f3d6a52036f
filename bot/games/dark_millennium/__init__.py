"""Dark Millennium: the cards of a 2nd edition Warhammer 40,000 battle."""
