package certificates

import (
	"crypto/tls"
	"net"
	"net/http"
	"slices"
	"strings"
	"time"

	"go.uber.org/zap"
	"golang.org/x/crypto/acme"
	"golang.org/x/crypto/acme/autocert"
	"golang.org/x/time/rate"
)

// ACME gets a domain's certificate at the first visit, and renews it from then on.
type ACME struct {
	domain  string
	manager *autocert.Manager
	log     *zap.Logger
	advice  rate.Sometimes
}

// NewACME accepts the terms of the authority at directoryURL, and keeps its keys in folder. email may be empty.
func NewACME(domain, email, directoryURL, folder string, log *zap.Logger) *ACME {
	return &ACME{domain: domain, log: log, advice: rate.Sometimes{Interval: time.Minute}, manager: &autocert.Manager{
		Prompt: autocert.AcceptTOS, Email: email, HostPolicy: autocert.HostWhitelist(domain),
		Cache: autocert.DirCache(folder), Client: &acme.Client{DirectoryURL: directoryURL},
	}}
}

// TLSConfig serves the certificate, and answers the authority's tls-alpn-01 challenge.
func (a *ACME) TLSConfig() *tls.Config {
	config := a.manager.TLSConfig()
	config.GetCertificate = func(hello *tls.ClientHelloInfo) (*tls.Certificate, error) {
		certificate, err := a.manager.GetCertificate(hello)
		if err != nil && strings.EqualFold(hello.ServerName, a.domain) && !slices.Contains(hello.SupportedProtos, acme.ALPNProto) {
			a.advice.Do(func() {
				a.log.Error("cannot get a certificate. Check that the domain leads to this machine, and that port 443 is open to the internet",
					zap.String("domain", a.domain), zap.Error(err))
			})
		}
		return certificate, err
	}
	return config
}

// AnswerChallenges answers the authority's http-01 challenge, and leaves other requests to next.
func (a *ACME) AnswerChallenges(next http.Handler) http.Handler {
	challenges := a.manager.HTTPHandler(next)
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		// autocert would take a port for a part of the name, and refuse it.
		if name, _, err := net.SplitHostPort(r.Host); err == nil && name == a.domain {
			r = r.WithContext(r.Context())
			r.Host = name
		}
		challenges.ServeHTTP(w, r)
	})
}
