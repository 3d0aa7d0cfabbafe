package table

import (
	"context"
	"time"

	"go.uber.org/zap"

	"tableserver/internal/protocol"
)

const adviceTimeout = 10 * time.Second

// consult thinks on a goroutine of its own, from what the table has shown, and
// then runs the function that it returns back on the table's goroutine.
func (t *Table) consult(s *seat, think func(context.Context, protocol.Question) (then func())) {
	question := protocol.Question{State: copyOfView(t.shown), Seat: s.number, Unseen: t.game.unseen()}
	ctx, cancel := context.WithTimeout(t.ctx, adviceTimeout)
	t.advising.Go(func() {
		defer cancel()
		defer func() {
			if failure := recover(); failure != nil {
				t.log.Error("the advisor failed", zap.Stack("stack"))
				t.post(envelope{work: func() { panic(failure) }}) // costs this table a reload, not the server its life
			}
		}()
		t.post(envelope{work: think(ctx, question)})
	})
}

func (t *Table) askCoach(m *Member, command *protocol.Command) error {
	s, err := t.game.seatToCoach(m.player, command)
	if err != nil {
		return err
	}
	if m.asking {
		return protocol.Refuse(protocol.RateLimited, "the coach is still working on your last question")
	}
	if err := m.gate.Allow(Heavy); err != nil {
		return err
	}
	m.asking = true
	id := command.ID
	t.consult(s, func(ctx context.Context, question protocol.Question) func() {
		hint, err := t.Advisor.Hint(ctx, question)
		return func() {
			switch m.asking = false; {
			case m.gone:
			case err != nil:
				t.refuse(m, id, err)
			default:
				t.answer(m, id, protocol.Encode(hint))
			}
		}
	})
	return nil
}

// botTimer paces a table's bots, which move one at a time.
type botTimer struct {
	due      time.Time
	thinking bool
}

func (b *botTimer) next(g *game, now time.Time) time.Time {
	if s, pace := g.botToMove(); s == nil || b.thinking {
		b.due = time.Time{}
	} else if b.due.IsZero() {
		b.due = now.Add(pace)
	}
	return b.due
}

func (t *Table) askBotIfDue(now time.Time) {
	s, _ := t.game.botToMove()
	if s == nil || t.bots.due.IsZero() || t.bots.due.After(now) {
		return
	}
	t.bots.thinking = true
	id, strategy := s.player.id, s.player.Bot
	t.consult(s, func(ctx context.Context, question protocol.Question) func() {
		command, err := t.Advisor.BotMove(ctx, strategy, question)
		return func() {
			// A move that fails, as when the game has moved on, is thought out again.
			t.bots.thinking = false
			if err != nil || t.begin(time.Now()) != nil {
				return
			}
			if bot := t.game.players[id]; bot != nil && t.game.apply(t.game.touch(bot), &command, NoLimits{}) == nil {
				_ = t.finish(nil, "")
			}
		}
	})
}
