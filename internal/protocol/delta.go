package protocol

import (
	"strconv"

	"tableserver/internal/engine"
)

// AppendDelta adds the delta message that turns one state into another, and
// reports whether there is one: equal states have none.
func AppendDelta(message []byte, seq int, before, after *State, dealt []engine.Dealt) ([]byte, bool) {
	start := len(message)
	message = strconv.AppendInt(append(message, `{"type":"delta","seq":`...), int64(seq), 10)
	message, changed := appendPatch(append(message, `,"patch":`...), before, after)
	if !changed {
		return message[:start], false
	}
	if len(dealt) > 0 {
		message = append(message, `,"dealt":[`...)
		for _, card := range dealt {
			message = append(message, '{')
			if card.Seat != 0 {
				message = strconv.AppendInt(append(message, `"seat":`...), int64(card.Seat), 10)
				message = strconv.AppendInt(append(message, `,"hand":`...), int64(card.Hand), 10)
				message = append(message, ',')
			}
			message = append(append(append(message, `"card":"`...), card.Card.String()...), `"},`...)
		}
		message[len(message)-1] = ']'
	}
	return append(message, '}'), true
}
