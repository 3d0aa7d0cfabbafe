package main

import (
	"crypto/tls"
	"net"
	"strings"

	"tableserver/internal/client"
)

// findServer takes a typed address, or with none finds the server that these flags would start. The key may be empty.
func (f *addressFlags) findServer(typed, key string) (*client.Server, error) {
	key = strings.TrimSpace(key)
	if typed != "" {
		base, err := client.ParseServer(typed)
		if err != nil {
			return nil, usageError("%w", err)
		}
		return client.NewServer(base, key), nil
	}
	host, port, err := splitAddress("--listen", f.listenAddress())
	if err != nil {
		return nil, err
	}
	if host == "" || net.ParseIP(host).IsUnspecified() {
		host = "127.0.0.1"
	}
	found := client.NewServer(f.scheme()+"://"+net.JoinHostPort(host, port)+"/", key)
	domain, err := f.domainURL()
	if domain != nil {
		found.CheckTLS(&tls.Config{ServerName: domain.Host})
	} else if f.TLSCert != "" && net.ParseIP(host).IsLoopback() {
		found.CheckTLS(&tls.Config{InsecureSkipVerify: true}) // a certificate names no loopback address, and nobody stands in between
	}
	return found, err
}
