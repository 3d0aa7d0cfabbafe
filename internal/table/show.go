package table

import (
	"sync"

	"tableserver/internal/engine"
	"tableserver/internal/protocol"
)

var deltaBuffers = sync.Pool{New: func() any { return new([]byte) }}

// show hands each member, in one write, all that it is due of a step. That led to state, and from there to next unless that is nil.
func (t *Table) show(sender *Member, id protocol.Number, state, next *protocol.State) {
	g := t.game
	buffer := deltaBuffers.Get().(*[]byte)
	defer deltaBuffers.Put(buffer)
	text := t.appendDelta((*buffer)[:0], state, g.round.Dealt)
	deltaEnd := len(text)
	if id != "" {
		text = protocol.AppendOK(text, id, t.seq)
	}
	okEnd := len(text)
	if next != nil {
		text = t.appendDelta(text, next, nil)
	}
	*buffer = text

	for _, m := range t.members {
		messages := appendUnlessEmpty(t.outgoing[:0], text[:deltaEnd])
		for _, notice := range g.notices {
			if notice.to == nil || notice.to == m.player {
				messages = append(messages, notice.message)
			}
		}
		if m == sender {
			messages = appendUnlessEmpty(messages, text[deltaEnd:okEnd])
		}
		if messages = appendUnlessEmpty(messages, text[okEnd:]); len(messages) > 0 {
			m.conn.Send(messages...)
		}
		clear(messages)
		t.outgoing = messages
	}
	g.round.Dealt, g.notices = g.round.Dealt[:0], nil
}

// appendDelta makes a state the one shown, and adds the delta to it if anything has changed.
func (t *Table) appendDelta(text []byte, state *protocol.State, dealt []engine.Dealt) []byte {
	text, changed := protocol.AppendDelta(text, t.seq+1, t.shown, state, dealt)
	recycleView(t.shown)
	if t.shown = state; changed {
		t.seq++
	}
	return text
}

func appendUnlessEmpty(messages [][]byte, message []byte) [][]byte {
	if len(message) == 0 {
		return messages
	}
	return append(messages, message)
}
