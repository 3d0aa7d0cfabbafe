package server

import "net/http"

const contentSecurityPolicy = "default-src 'self'; img-src 'self' data: blob:; style-src 'self'; " +
	"object-src 'none'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"

var (
	securityHeaders = withHeaders(
		"Content-Security-Policy", contentSecurityPolicy,
		"X-Content-Type-Options", "nosniff",
		"X-Frame-Options", "DENY",
		// A table's address is its key, so it must not travel with a link that someone follows.
		"Referrer-Policy", "no-referrer",
	)
	noIndex = withHeaders("X-Robots-Tag", "noindex")
	noStore = withHeaders("Cache-Control", "no-store")
)

func withHeaders(namesAndValues ...string) func(http.Handler) http.Handler {
	return func(next http.Handler) http.Handler {
		return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			for i := 0; i < len(namesAndValues); i += 2 {
				w.Header().Set(namesAndValues[i], namesAndValues[i+1])
			}
			next.ServeHTTP(w, r)
		})
	}
}
