package socket

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/coder/websocket"

	"tableserver/internal/protocol"
	"tableserver/internal/testkit"
)

func TestWhatDoesNotFitTheSocketArrivesInOrderAndThenTheCloseCode(t *testing.T) {
	plainAndTLS(t, func(t *testing.T, e ends) {
		sent := [][]byte{bytes.Repeat([]byte("x"), 16<<20)}
		for i := range 100 {
			sent = append(sent, fmt.Append(nil, i))
		}
		for _, message := range sent {
			e.conn.Send(message)
		}
		for i, want := range sent {
			if i == 1 {
				e.conn.Close(protocol.CloseRestarting)
			}
			wantMessage(t, e.client, want)
		}
		if _, _, err := e.client.Read(t.Context()); websocket.CloseStatus(err) != websocket.StatusServiceRestart || e.conn.FellBehind() {
			t.Fatalf("it ended with %v", err)
		}
	})
}

func TestAClientThatStopsReadingIsDroppedAndNoSendWaits(t *testing.T) {
	plainAndTLS(t, func(t *testing.T, e ends) {
		message := make([]byte, 32<<10)
		for sent := 0; !e.conn.FellBehind(); sent += len(message) {
			if e.conn.Send(message); sent > 256<<20 {
				t.Fatal("the backlog has no bound")
			}
		}
		<-e.ended
	})
}

func TestMessagesOfEveryLengthAreHeardOneByOne(t *testing.T) {
	plainAndTLS(t, func(t *testing.T, e ends) {
		for length := range 3 * readBufferBytes {
			message := bytes.Repeat([]byte("x"), length)
			testkit.Check(t, e.client.Write(t.Context(), websocket.MessageText, message))
			wantMessage(t, e.client, message)
		}
	})
}

// clientFrame is a short text message as a client sends it, with a mask of zeros.
func clientFrame(text []byte) []byte {
	return append([]byte{0x81, 0x80 | byte(len(text)), 0, 0, 0, 0}, text...)
}

func TestMessagesAreHeardHoweverTheNetworkCutsThem(t *testing.T) {
	e, random := connect(t), rand.New(rand.NewPCG(1, 2))
	var sent [][]byte
	var stream []byte
	for i := range 300 {
		sent = append(sent, fmt.Appendf(nil, "%*d", random.IntN(100), i))
		stream = append(stream, clientFrame(sent[i])...)
	}
	for len(stream) > 0 {
		size, err := e.tcp.Write(stream[:min(len(stream), 1+random.IntN(2*readBufferBytes))])
		testkit.Check(t, err)
		stream = stream[size:]
		time.Sleep(time.Duration(random.IntN(2)) * time.Millisecond)
	}
	for _, want := range sent {
		wantMessage(t, e.client, want)
	}
}

func TestAHangUpThatComesWithTheLastMessageIsNoticed(t *testing.T) {
	for range 50 {
		e := connect(t)
		_, err := e.tcp.Write(clientFrame([]byte("goodbye")))
		testkit.Check(t, err)
		testkit.Check(t, e.tcp.CloseWrite())
		wantMessage(t, e.client, []byte("goodbye"))
		select {
		case <-e.ended:
		case <-time.After(pingAfter / 2):
			t.Fatal("the hang-up is left for the heartbeat to find")
		}
	}
}

func TestAQuietClientThatAnswersItsPingStays(t *testing.T) {
	e, heard := connect(t), make(chan string)
	go func() {
		_, message, _ := e.client.Read(t.Context())
		heard <- string(message)
	}()
	e.conn.heardAt.Add(-int64(pingAfter))
	e.conn.beat()
	if e.conn.Send([]byte("still here")); <-heard != "still here" {
		t.Fatal("the client was dropped")
	}
}

func TestAQuietClientThatAnswersNoPingIsDropped(t *testing.T) {
	e := connect(t)
	e.conn.heardAt.Add(-int64(pingAfter))
	e.conn.beat()
	<-e.ended
}
