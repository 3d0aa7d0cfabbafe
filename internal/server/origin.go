package server

import (
	"net/http"
	"net/netip"
	"net/url"
	"strings"

	"github.com/go-chi/chi/v5/middleware"

	"tableserver/internal/protocol"
)

// baseURL is the server's address as this client reaches it, ending in a slash.
func (s *Server) baseURL(r *http.Request) string {
	if r.TLS != nil {
		return "https://" + r.Host + "/"
	}
	return "http://" + r.Host + "/"
}

// checkOrigin keeps other sites' pages from acting through a visitor's browser. Programs send no origin.
func (s *Server) checkOrigin(r *http.Request) error {
	header := r.Header.Get("Origin")
	if header == "" {
		return nil
	}
	if origin, err := url.Parse(header); err == nil && withoutDefaultPort(origin.Host) == withoutDefaultPort(r.Host) {
		return nil
	}
	return protocol.Refuse(protocol.NotAllowed, "a page at %.80q may not use this server", header)
}

func withoutDefaultPort(host string) string {
	return strings.ToLower(strings.TrimSuffix(strings.TrimSuffix(host, ":443"), ":80"))
}

// clientAddress is what limits count by: an IPv4 address, or the /64 that one IPv6 customer gets.
func clientAddress(r *http.Request) netip.Addr {
	address := middleware.GetClientIPAddr(r.Context()).Unmap()
	if address.Is6() {
		return netip.PrefixFrom(address.WithZone(""), 64).Masked().Addr()
	}
	return address
}

// isFromThisMachine also looks at the host name, since a proxy on this machine makes everyone seem local.
func isFromThisMachine(r *http.Request) bool {
	name := (&url.URL{Host: r.Host}).Hostname()
	literal, _ := netip.ParseAddr(name)
	return middleware.GetClientIPAddr(r.Context()).IsLoopback() && r.Header.Get("X-Forwarded-For") == "" &&
		(strings.EqualFold(name, "localhost") || literal.IsLoopback() || literal.IsUnspecified())
}
