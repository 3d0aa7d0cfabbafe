package engine

// Current is the seat and hand to play. Call it only while the phase is Playing.
func (r *Round) Current() (*Seat, *Hand) {
	seat := &r.Seats[r.Turn.Seat]
	return seat, &seat.Hands[r.Turn.Hand]
}

// Actions is what the hand to play may do, given its player's chips.
func (r *Round) Actions() Actions {
	if r.Phase != Playing {
		return 0
	}
	seat, hand := r.Current()
	actions := r.rules.Allowed(hand, r.Dealer[0], len(seat.Hands)-1)
	if *seat.Purse < hand.Bet {
		return actions.Without(Double).Without(Split)
	}
	return actions
}

// Play makes a decision for the hand to play.
func (r *Round) Play(action Action) error {
	if r.Phase != Playing {
		return ErrNotAllowed
	}
	seat, hand := r.Current()
	// A hand that has the turn may always stand.
	if action != Stand && !r.rules.Allowed(hand, r.Dealer[0], len(seat.Hands)-1).Has(action) {
		return ErrNotAllowed
	}
	if action == Double || action == Split {
		if *seat.Purse < hand.Bet {
			return ErrNotEnoughChips
		}
		*seat.Purse -= hand.Bet
	}

	switch action {
	case Hit:
		r.draw(seat, hand)
	case Stand:
		r.Turn.Hand++
	case Double:
		hand.Bet, hand.Doubled = 2*hand.Bet, true
		r.draw(seat, hand)
	case Split:
		seat.split(r.Turn.Hand)
	case Surrender:
		seat.settle(hand, Surrendered, -hand.Bet/2)
	}
	r.findTurn()
	return nil
}

func (r *Round) draw(seat *Seat, hand *Hand) {
	r.dealTo(seat, r.Turn.Hand)
	if hard, _ := hand.Cards.Hard(); hard > 21 {
		seat.settle(hand, Bust, -hand.Bet)
	}
}

// split moves a hand's second card into a new hand right after it.
func (s *Seat) split(index int) {
	s.Hands = extend(s.Hands)
	spare := s.Hands[len(s.Hands)-1].Cards[:0]
	copy(s.Hands[index+2:], s.Hands[index+1:])
	hand := &s.Hands[index]
	s.Hands[index+1] = Hand{Cards: append(spare, hand.Cards[1]), Bet: hand.Bet, Split: true}
	hand.Cards, hand.Split = hand.Cards[:1], true
}

// findTurn moves on to the first hand that has a choice, or else lets the dealer finish.
func (r *Round) findTurn() {
	for ; r.Turn.Seat < len(r.Seats); r.Turn = (Turn{Seat: r.Turn.Seat + 1}) {
		seat := &r.Seats[r.Turn.Seat]
		for ; r.Turn.Hand < len(seat.Hands); r.Turn.Hand++ {
			hand := &seat.Hands[r.Turn.Hand]
			if len(hand.Cards) == 1 {
				r.dealTo(seat, r.Turn.Hand)
			}
			if !hand.Settled() && r.Actions().Without(Stand) != 0 {
				return
			}
		}
	}
	r.playDealer()
}
