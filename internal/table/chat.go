package table

import (
	"slices"
	"strings"

	"tableserver/internal/protocol"
)

const chatLinesKept = 50

var reactions = []string{"cheer", "clap", "laugh", "wow", "ouch", "luck"}

// chatLine is stored. Its number orders the lines, and picks the part that it overwrites.
type chatLine struct {
	Number int `json:"number"`
	protocol.Chat
}

func (g *game) say(p *player, command *protocol.Command) error {
	if command.Text == nil {
		return protocol.Refuse(protocol.BadMessage, `chat needs "text"`)
	}
	text, err := protocol.CleanChat(*command.Text)
	if err != nil {
		return err
	}
	line := chatLine{Chat: protocol.Chat{Type: "chat", Player: p.id, Name: p.Name, Text: text, At: g.now.UnixMilli()}}
	if len(g.chat) > 0 {
		line.Number = g.chat[len(g.chat)-1].Number + 1
	}
	g.chat = append(g.chat[max(0, len(g.chat)-chatLinesKept+1):], line)
	g.saved.keepChat(line)
	g.tell(nil, line.Chat)
	return nil
}

func (g *game) react(p *player, command *protocol.Command) error {
	if !slices.Contains(reactions, command.Reaction) {
		return protocol.Refuse(protocol.BadMessage, "reaction must be one of %s", strings.Join(reactions, ", "))
	}
	g.tell(nil, protocol.Reaction{Type: "reaction", Player: p.id, Reaction: command.Reaction, At: g.now.UnixMilli()})
	return nil
}

func (g *game) recentChat() []protocol.Chat {
	lines := make([]protocol.Chat, len(g.chat))
	for i, line := range g.chat {
		lines[i] = line.Chat
	}
	return lines
}
