package server

import (
	"cmp"
	"fmt"
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"strings"

	"github.com/go-chi/chi/v5/middleware"
	"go.uber.org/zap"
)

// ParseProxies reads addresses and CIDR ranges.
func ParseProxies(entries []string) (ranges []netip.Prefix, err error) {
	for _, entry := range entries {
		if entry = strings.TrimSpace(entry); entry == "" {
			continue
		}
		prefix, err := netip.ParsePrefix(entry)
		if address, addressErr := netip.ParseAddr(entry); addressErr == nil {
			prefix, err = address.Unmap().Prefix(address.Unmap().BitLen())
		}
		if err != nil {
			return nil, fmt.Errorf("%.60q is neither an address such as 127.0.0.1 nor a range such as 10.0.0.0/8", entry)
		}
		ranges = append(ranges, prefix)
	}
	return ranges, nil
}

// findClient notes who a request is from: the peer, unless that is a trusted proxy which names someone.
func (s *Server) findClient(next http.Handler) http.Handler {
	if len(s.TrustedProxies) > 0 {
		var ranges []string
		for _, prefix := range s.TrustedProxies {
			ranges = append(ranges, prefix.String())
		}
		next = middleware.ClientIPFromXFF(ranges...)(next)
	}
	return middleware.ClientIPFromRemoteAddr(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Header.Get("X-Forwarded-For") != "" && !s.isFromTrustedProxy(r) {
			s.adviseTrusting(peer(r))
		}
		next.ServeHTTP(w, r)
	}))
}

// adviseTrusting speaks only of nearby peers: anyone on the internet can claim to be a proxy.
func (s *Server) adviseTrusting(proxy netip.Addr) {
	if proxy.IsLoopback() || proxy.IsPrivate() {
		s.proxyAdvice.Do(func() {
			s.Log.Warn("requests come through a proxy that is not trusted, so everyone behind it shares one address's limits. "+
				"If it is yours, add it to --trusted-proxies", zap.Stringer("proxy", proxy))
		})
	}
}

func peer(r *http.Request) netip.Addr {
	address, _ := netip.ParseAddrPort(r.RemoteAddr)
	return address.Addr().Unmap().WithZone("")
}

func (s *Server) isFromTrustedProxy(r *http.Request) bool {
	address := peer(r)
	return slices.ContainsFunc(s.TrustedProxies, func(trusted netip.Prefix) bool { return trusted.Contains(address) })
}

// forwarded is what the outermost proxy put in a header, or "" unless the peer is trusted.
func (s *Server) forwarded(r *http.Request, header string) string {
	if !s.isFromTrustedProxy(r) {
		return ""
	}
	first, _, _ := strings.Cut(r.Header.Get(header), ",")
	return strings.TrimSpace(first)
}

// requestedHost is the host in the client's address bar.
func (s *Server) requestedHost(r *http.Request) string {
	return cmp.Or(s.forwarded(r, "X-Forwarded-Host"), r.Host)
}

// clientAddress is what limits count by: an IPv4 address, or the /64 that one IPv6 customer gets.
func (s *Server) clientAddress(r *http.Request) netip.Addr {
	if address, passedOn := s.clientOfPeer(r); passedOn {
		return address
	}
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
	return peer(r).IsLoopback() && r.Header.Get("X-Forwarded-For") == "" &&
		(strings.EqualFold(name, "localhost") || literal.IsLoopback() || literal.IsUnspecified())
}
