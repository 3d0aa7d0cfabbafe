package socket

import (
	"fmt"
	"net/http/httptest"
	"runtime"
	"testing"
	"time"

	"github.com/coder/websocket"
)

func TestACrowdIsManyDifferentSocketsAndPasses(t *testing.T) {
	var c crowd
	now, sockets := time.Unix(0, 0), make([]int, crowdSockets)
	for range 10 {
		for i := range sockets[1:] {
			c.hear(&sockets[1+i], now)
		}
	}
	if c.isHere(now) {
		t.Fatal("a few sockets that say much are a crowd")
	}
	if c.hear(&sockets[0], now); !c.isHere(now.Add(crowdWindow)) {
		t.Fatal("the crowd does not last into the next window")
	}
	if c.isHere(now.Add(2 * crowdWindow)) {
		t.Fatal("the crowd never passes")
	}
}

func TestACrowdIsHeardAndKeepsNoGoroutinesWhileQuiet(t *testing.T) {
	server := newEchoServer(t, httptest.NewServer)
	before := runtime.NumGoroutine()
	clients := make([]*websocket.Conn, 2*crowdSockets)
	for i := range clients {
		clients[i] = server.dial(t).client
	}
	for round := range 3 {
		for i, client := range clients {
			_ = client.Write(t.Context(), websocket.MessageText, fmt.Append(nil, round, i))
		}
		for i, client := range clients {
			wantMessage(t, client, fmt.Append(nil, round, i))
		}
	}
	for patience := time.Now().Add(30 * time.Second); runtime.NumGoroutine() > before+len(clients)/10; time.Sleep(time.Millisecond) {
		if time.Now().After(patience) {
			t.Fatalf("%d quiet sockets keep %d goroutines", len(clients), runtime.NumGoroutine()-before)
		}
	}
}
