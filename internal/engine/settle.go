package engine

// Staked is what the seat has on the table that is not settled yet.
func (s *Seat) Staked() Chips {
	staked := s.Side.Open()
	if s.Insurance.Open() {
		staked += s.Insurance.Bet
	}
	for i := range s.Hands {
		if !s.Hands[i].Settled() {
			staked += s.Hands[i].Bet
		}
	}
	return staked
}

// Net is what the seat has won or lost so far in the round.
func (s *Seat) Net() Chips {
	net := s.Insurance.Net + s.Side.Net()
	for i := range s.Hands {
		net += s.Hands[i].Net
	}
	return net
}

func (s *Seat) settle(hand *Hand, result Result, net Chips) {
	hand.Result, hand.Net = result, net
	*s.Purse += hand.Bet + net
}

// settleBlackjacks settles all that hangs on whether the dealer has blackjack, and reports that.
func (r *Round) settleBlackjacks() (dealerHasIt bool) {
	dealerHasIt = r.Dealer.isAceAndTen()
	for i := range r.Seats {
		seat := &r.Seats[i]
		seat.settleInsurance(dealerHasIt)
		for j := range seat.Hands {
			switch hand := &seat.Hands[j]; {
			case hand.Settled():
			case hand.IsBlackjack() && dealerHasIt:
				seat.settle(hand, Push, 0)
			case hand.IsBlackjack():
				seat.settle(hand, Blackjack, r.rules.BlackjackPays.On(hand.Bet))
			case dealerHasIt:
				seat.settle(hand, Lose, -hand.Bet)
			}
		}
	}
	return dealerHasIt
}

func (r *Round) playDealer() {
	r.Phase, r.Turn = Settled, Turn{}
	if len(r.Dealer) == 1 && r.anyStaked() {
		r.dealToDealer()
	}
	if !r.rules.BlackjackKnownEarly(r.Dealer[0]) {
		r.settleBlackjacks()
	}
	if !r.anyStaked() {
		return
	}
	total, soft := r.Dealer.Total()
	for r.rules.DealerDraws(total, soft) {
		r.dealToDealer()
		total, soft = r.Dealer.Total()
	}
	for i := range r.Seats {
		r.Seats[i].settleAgainst(total)
	}
}

func (r *Round) anyStaked() bool {
	for i := range r.Seats {
		if r.Seats[i].Staked() > 0 {
			return true
		}
	}
	return false
}

func (s *Seat) settleAgainst(dealer int) {
	for i := range s.Hands {
		hand := &s.Hands[i]
		switch total, _ := hand.Cards.Total(); {
		case hand.Settled():
		case dealer > 21 || total > dealer:
			s.settle(hand, Win, hand.Bet)
		case total == dealer:
			s.settle(hand, Push, 0)
		default:
			s.settle(hand, Lose, -hand.Bet)
		}
	}
}
