package client

import (
	"errors"
	"strings"
	"testing"
)

var links = map[string]Link{
	"http://localhost:8080/t/abc":                 {Server: "http://localhost:8080/", Table: "abc"},
	"\t<https://example.org/cards/t/abc/?x=1>\n":  {Server: "https://example.org/cards/", Table: "abc"},
	"localhost:8080/t/abc#token=secret":           {Server: "http://localhost:8080/", Table: "abc", Token: "secret"},
	"wss://example.org/t/api/tables/abc/ws":       {Server: "https://example.org/t/", Table: "abc"},
	"http://[::1]:8080/api/tables/abc/ledger.csv": {Server: "http://[::1]:8080/", Table: "abc"},
}

func TestLinksAreReadAsPeoplePasteThem(t *testing.T) {
	for text, want := range links {
		if got, err := ParseLink(text); got != want || err != nil {
			t.Errorf("%q gives %+v, %v", text, got, err)
		}
	}
	for _, text := range []string{"", "abc", "http://localhost:8080/", "http://localhost/t/", "ftp://localhost/t/abc", "/t/abc"} {
		if _, err := ParseLink(text); !errors.Is(err, ErrNotALink) {
			t.Errorf("%q gives %v", text, err)
		}
	}
}

func TestServersAreReadAsPeopleTypeThem(t *testing.T) {
	for text, want := range map[string]string{
		"localhost:8080": "http://localhost:8080/", "https://example.org/cards//?x": "https://example.org/cards/",
		"ws://localhost/t/abc": "http://localhost/", "ftp://localhost": "", "": "",
	} {
		if got, err := ParseServer(text); got != want || (err != nil) != (want == "") {
			t.Errorf("%q gives %q, %v", text, got, err)
		}
	}
}

func FuzzParseLink(f *testing.F) {
	for text := range links {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if server, err := ParseServer(text); err == nil && (!strings.HasPrefix(server, "http") || !strings.HasSuffix(server, "/")) {
			t.Fatalf("the server is %q", server)
		}
		link, err := ParseLink(text)
		if err != nil {
			return
		}
		if again, err := ParseLink(link.Route("ws")); err != nil || again.Table != link.Table || again.Server != link.Server {
			t.Fatalf("%+v has a route that reads as %+v, %v", link, again, err)
		}
	})
}
