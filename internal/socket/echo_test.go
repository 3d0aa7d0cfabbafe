package socket

import (
	"bytes"
	"context"
	"net"
	"net/http"
	"net/http/httptest"
	"testing"
	"time"

	"github.com/coder/websocket"
	"go.uber.org/goleak"

	"tableserver/internal/testkit"
)

func TestMain(m *testing.M) {
	goleak.VerifyTestMain(m, goleak.IgnoreAnyFunction("tableserver/internal/socket.(*poller).run"))
}

type echoServer struct {
	*httptest.Server
	accepted chan ends
}

// ends is both ends of a real socket. ended closes once the server's has been released.
type ends struct {
	conn   *Conn
	ended  chan struct{}
	client *websocket.Conn
	// tcp is the connection under the client, and under any TLS.
	tcp *net.TCPConn
}

func newEchoServer(t *testing.T, start func(http.Handler) *httptest.Server) *echoServer {
	s := &echoServer{accepted: make(chan ends, 1)}
	s.Server = start(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if conn, err := Accept(w, r); err == nil {
			ended := make(chan struct{})
			conn.Listen(func(message []byte, _ bool) { conn.Send(message) }, func() { close(ended) })
			s.accepted <- ends{conn: conn, ended: ended}
		}
	}))
	t.Cleanup(s.Close)
	return s
}

func (s *echoServer) dial(t *testing.T) ends {
	var tcp *net.TCPConn
	transport := s.Client().Transport.(*http.Transport).Clone()
	transport.DialContext = func(ctx context.Context, network, address string) (net.Conn, error) {
		conn, err := new(net.Dialer).DialContext(ctx, network, address)
		tcp, _ = conn.(*net.TCPConn)
		return conn, err
	}
	client, _, err := websocket.Dial(t.Context(), s.URL, &websocket.DialOptions{HTTPClient: &http.Client{Transport: transport}}) //nolint:bodyclose // Dial closes it
	testkit.Check(t, err)
	client.SetReadLimit(-1)
	e := <-s.accepted
	e.client, e.tcp = client, tcp
	t.Cleanup(func() {
		_ = client.CloseNow()
		<-e.ended
	})
	return e
}

func connect(t *testing.T) ends { return newEchoServer(t, httptest.NewServer).dial(t) }

func plainAndTLS(t *testing.T, test func(*testing.T, ends)) {
	for name, start := range map[string]func(http.Handler) *httptest.Server{"plain": httptest.NewServer, "TLS": httptest.NewTLSServer} {
		t.Run(name, func(t *testing.T) { test(t, newEchoServer(t, start).dial(t)) })
	}
}

func wantMessage(t *testing.T, client *websocket.Conn, want []byte) {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	if _, got, err := client.Read(ctx); err != nil || !bytes.Equal(got, want) {
		t.Fatalf("got %.20q (%v), want %.20q", got, err, want)
	}
}
