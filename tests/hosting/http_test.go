package hosting

import (
	"compress/gzip"
	"io"
	"net"
	"net/http"
	"strings"
	"testing"
	"time"

	"tableserver/internal/testkit"
)

func TestEveryAnswerHasItsGuardHeaders(t *testing.T) {
	server := testkit.StartServer(t)
	table := testkit.OpenTable(t, server.URL, "")
	for address, hidden := range map[string]bool{server.URL: false, server.URL + "/nothing": false, table.URL: true, table.Route("history"): true} {
		header := testkit.Request(t, http.MethodGet, address, "").Header
		for name, want := range map[string]string{
			"Content-Security-Policy": "default-src 'self'", "X-Content-Type-Options": "nosniff",
			"Referrer-Policy": "no-referrer", "X-Frame-Options": "DENY",
		} {
			if !strings.Contains(header.Get(name), want) {
				t.Errorf("%s: want %s in %s; got %q", address, want, name, header.Get(name))
			}
		}
		if robots := header.Get("X-Robots-Tag"); hidden != (robots == "noindex") {
			t.Errorf("%s tells robots %q", address, robots)
		}
	}
}

func TestAssetsAreCompressedAndKeptUntilTheBuildChanges(t *testing.T) {
	server := testkit.StartServer(t)
	page := testkit.Request(t, http.MethodGet, server.URL, "")
	script := "/" + scriptAddress.FindStringSubmatch(page.Body)[1]
	plain := testkit.Request(t, http.MethodGet, server.URL+script, "", "Accept-Encoding", "gzip;q=0")
	packed := testkit.Request(t, http.MethodGet, server.URL+script, "", "Accept-Encoding", "br, gzip")
	unpacker, err := gzip.NewReader(strings.NewReader(packed.Body))
	testkit.Check(t, err)
	if unpacked, err := io.ReadAll(unpacker); err != nil || string(unpacked) != plain.Body || packed.Header.Get("Vary") != "Accept-Encoding" {
		t.Errorf("the compressed script differs from the plain one (%v), or caches are not told: %v", err, packed.Header)
	}

	older := testkit.Request(t, http.MethodGet, server.URL+"/assets/00000000/main.js", "")
	for want, response := range map[string]testkit.Response{"no-cache": page, "immutable": packed, "no-store": older} {
		if got := response.Header.Get("Cache-Control"); response.Status != http.StatusOK || !strings.Contains(got, want) {
			t.Errorf("want %s; got %d and %q", want, response.Status, got)
		}
	}
	welcome := testkit.Join(t, testkit.OpenTable(t, server.URL, ""), testkit.Fields{"name": "Ana"}).Received[0]
	if build := strings.Split(script, "/")[2]; !strings.Contains(welcome.Raw, `"build":"`+build+`"`) {
		t.Errorf("the welcome does not name the page's build %s: %s", build, welcome.Raw)
	}
}

func TestARequestThatStallsIsHungUpOn(t *testing.T) {
	t.Parallel()
	server := testkit.StartServer(t)
	stalled := map[string]net.Conn{
		"GET / HTTP/1.1\r\nHost: example.com\r\n":                                        nil,
		"POST /api/tables HTTP/1.1\r\nHost: example.com\r\nContent-Length: 100\r\n\r\n{": nil,
	}
	for start := range stalled {
		conn, err := net.Dial("tcp", addressOf(server))
		testkit.Check(t, err)
		t.Cleanup(func() { _ = conn.Close() })
		_, err = io.WriteString(conn, start)
		testkit.Check(t, err)
		stalled[start] = conn
	}
	for start, conn := range stalled {
		testkit.Check(t, conn.SetReadDeadline(time.Now().Add(20*time.Second+testkit.Patience)))
		if _, err := io.ReadAll(conn); err != nil {
			t.Errorf("after %q: %v", start, err)
		}
	}
}
