package main

import (
	"context"
	"crypto/tls"
	"encoding/json"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/url"
	"strings"
	"time"

	"tableserver/internal/client"
	"tableserver/internal/protocol"
)

// remote is a running server, as the operator's commands see it.
type remote struct {
	base string // ends in a slash
	key  string
	// tls is nil for the usual checks.
	tls *tls.Config
}

// findServer takes a typed address, or with none finds the server that these flags would start.
func (f *addressFlags) findServer(typed string) (remote, error) {
	if typed != "" {
		base, err := client.ParseServer(typed)
		if err != nil {
			return remote{}, usageError("%w", err)
		}
		return remote{base: base}, nil
	}
	host, port, err := splitAddress("--listen", f.listenAddress())
	if err != nil {
		return remote{}, err
	}
	if host == "" || net.ParseIP(host).IsUnspecified() {
		host = "127.0.0.1"
	}
	found := remote{base: f.scheme() + "://" + net.JoinHostPort(host, port) + "/"}
	domain, err := f.domainURL()
	if domain != nil {
		found.tls = &tls.Config{ServerName: domain.Host}
	} else if f.TLSCert != "" && net.ParseIP(host).IsLoopback() {
		found.tls = &tls.Config{InsecureSkipVerify: true} // a certificate names no loopback address, and nobody stands in between
	}
	return found, err
}

// call decodes the answer to a request with no body. Its errors leave out the route, which may hold a table's id.
func (r remote) call(ctx context.Context, method, route string, answer any) error {
	request, err := http.NewRequestWithContext(ctx, method, r.base+route, nil)
	if err != nil {
		return err
	}
	if key := strings.TrimSpace(r.key); key != "" {
		request.Header.Set("Authorization", "Bearer "+key)
	}
	transport := &http.Transport{Proxy: http.ProxyFromEnvironment, TLSClientConfig: r.tls, DisableKeepAlives: true}
	response, err := (&http.Client{Transport: transport, Timeout: time.Minute}).Do(request)
	if failure, failed := errors.AsType[*url.Error](err); failed {
		return fmt.Errorf("cannot reach %s: %w", request.URL.Host, failure.Err)
	}
	defer func() { _ = response.Body.Close() }()

	var refusal protocol.Refusal
	switch decoder := json.NewDecoder(response.Body); {
	case response.StatusCode == http.StatusOK && decoder.Decode(answer) == nil:
		return nil
	case decoder.Decode(&refusal) == nil && refusal.Code != "":
		return errors.New(protocol.CleanText(refusal.Message))
	default:
		return fmt.Errorf("%s answered with status %d, and not as a tableserver would", request.URL.Host, response.StatusCode)
	}
}
