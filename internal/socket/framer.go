package socket

import (
	"bufio"
	"bytes"
	"context"
	"net"
	"net/http"
	"strings"
	"sync"

	"github.com/coder/websocket"
)

// framer has the library frame messages into memory. A server's frames are the same on every
// connection, and a shared framer's locks are in the CPU's cache, where each socket's own are not.
type framer struct {
	ws  *websocket.Conn
	out *memory
	// first is the last call's first message, within its frame, which ends at firstEnd.
	first    []byte
	firstEnd int
}

// memory is both the response and the connection that the library takes it for.
type memory struct {
	net.Conn // nil: only Write and Close are called
	frames   []byte
}

var framers = sync.Pool{New: func() any {
	f := &framer{out: new(memory)}
	handshake := &http.Request{Method: http.MethodGet, ProtoMajor: 1, ProtoMinor: 1, Header: http.Header{
		"Connection": {"Upgrade"}, "Upgrade": {"websocket"},
		"Sec-Websocket-Version": {"13"}, "Sec-Websocket-Key": {"AAAAAAAAAAAAAAAAAAAAAA=="},
	}}
	var err error
	if f.ws, err = websocket.Accept(f.out, handshake, nil); err != nil {
		panic(err)
	}
	return f
}}

// frame gives bytes that last until its next call. A delta that goes to socket after socket is framed once.
func (f *framer) frame(messages [][]byte) []byte {
	f.out.frames = f.out.frames[:0]
	for i, message := range messages {
		if i == 0 && f.firstEnd > 0 && bytes.Equal(message, f.first) {
			f.out.frames = f.out.frames[:f.firstEnd]
			continue
		}
		_ = f.ws.Write(context.Background(), websocket.MessageText, message) // memory does not fail
		if end := len(f.out.frames); i == 0 {
			f.first, f.firstEnd = f.out.frames[end-len(message):], end
		}
	}
	return f.out.frames
}

func (m *memory) Write(data []byte) (int, error) {
	m.frames = append(m.frames, data...)
	return len(data), nil
}

func (*memory) Close() error        { return nil }
func (*memory) Header() http.Header { return http.Header{} }
func (*memory) WriteHeader(int)     {}

func (m *memory) Hijack() (net.Conn, *bufio.ReadWriter, error) {
	return m, bufio.NewReadWriter(bufio.NewReaderSize(strings.NewReader(""), 0), bufio.NewWriterSize(m, writeBufferBytes)), nil
}
