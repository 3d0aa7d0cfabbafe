package socket

import (
	"bytes"
	"fmt"
	"net/http"
	"net/http/httptest"
	"testing"

	"github.com/coder/websocket"
	"go.uber.org/goleak"

	"tableserver/internal/protocol"
	"tableserver/internal/testkit"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

// connect gives both ends of a real socket. ended closes once the server's end has been released.
func connect(t *testing.T, start func(http.Handler) *httptest.Server) (conn *Conn, client *websocket.Conn, ended chan struct{}) {
	accepted, ended := make(chan *Conn, 1), make(chan struct{})
	server := start(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		conn, err := Accept(w, r)
		for accepted <- conn; err == nil; {
			_, _, err = conn.Read()
		}
		conn.Release()
		close(ended)
	}))
	client, _, err := websocket.Dial(t.Context(), server.URL, &websocket.DialOptions{HTTPClient: server.Client()}) //nolint:bodyclose // Dial closes it
	testkit.Check(t, err)
	client.SetReadLimit(-1)
	t.Cleanup(func() {
		_ = client.CloseNow()
		<-ended
		server.Close()
	})
	return <-accepted, client, ended
}

func plainAndTLS(t *testing.T, test func(*testing.T, *Conn, *websocket.Conn, chan struct{})) {
	for name, start := range map[string]func(http.Handler) *httptest.Server{"plain": httptest.NewServer, "TLS": httptest.NewTLSServer} {
		t.Run(name, func(t *testing.T) {
			conn, client, ended := connect(t, start)
			test(t, conn, client, ended)
		})
	}
}

func TestWhatDoesNotFitTheSocketArrivesInOrderAndThenTheCloseCode(t *testing.T) {
	plainAndTLS(t, func(t *testing.T, conn *Conn, client *websocket.Conn, _ chan struct{}) {
		sent := [][]byte{bytes.Repeat([]byte("x"), 16<<20)}
		for i := range 100 {
			sent = append(sent, fmt.Append(nil, i))
		}
		for _, message := range sent {
			conn.Send(message)
		}
		for i, want := range sent {
			if i == 1 {
				conn.Close(protocol.CloseRestarting)
			}
			if _, got, err := client.Read(t.Context()); !bytes.Equal(got, want) {
				t.Fatalf("message %d is %.20q (%v)", i, got, err)
			}
		}
		if _, _, err := client.Read(t.Context()); websocket.CloseStatus(err) != websocket.StatusServiceRestart || conn.FellBehind() {
			t.Fatalf("it ended with %v", err)
		}
	})
}

func TestAClientThatStopsReadingIsDroppedAndNoSendWaits(t *testing.T) {
	plainAndTLS(t, func(t *testing.T, conn *Conn, _ *websocket.Conn, ended chan struct{}) {
		message := make([]byte, 32<<10)
		for sent := 0; !conn.FellBehind(); sent += len(message) {
			if conn.Send(message); sent > 256<<20 {
				t.Fatal("the backlog has no bound")
			}
		}
		<-ended
	})
}

func TestAQuietClientThatAnswersItsPingStays(t *testing.T) {
	conn, client, _ := connect(t, httptest.NewServer)
	heard := make(chan string)
	go func() {
		_, message, _ := client.Read(t.Context())
		heard <- string(message)
	}()
	conn.heardAt.Add(-int64(pingAfter))
	conn.beat()
	if conn.Send([]byte("still here")); <-heard != "still here" {
		t.Fatal("the client was dropped")
	}
}

func TestAQuietClientThatAnswersNoPingIsDropped(t *testing.T) {
	conn, _, ended := connect(t, httptest.NewServer)
	conn.heardAt.Add(-int64(pingAfter))
	conn.beat()
	<-ended
}
