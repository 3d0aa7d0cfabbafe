// Package server is the HTTP routes and WebSocket sessions in front of the tables, and their limits.
package server

import (
	"context"
	"net/http"

	"github.com/go-chi/chi/v5"
	"github.com/go-chi/chi/v5/middleware"
	"go.uber.org/zap"

	"tableserver/internal/engine"
	"tableserver/internal/protocol"
	"tableserver/internal/table"
)

// Analyst works out odds and statistics, bounding its own work.
type Analyst interface {
	PlayerEVPercent(ctx context.Context, rules engine.Rules) (float64, error)
	Stats(ctx context.Context, history *protocol.History) (protocol.Stats, error)
}

// Page serves the browser page.
type Page interface {
	// ServeIndex answers for a path that is depth folders below the root.
	ServeIndex(w http.ResponseWriter, r *http.Request, depth int)
	ServeAsset(w http.ResponseWriter, r *http.Request, build, name string)
}

// Options is what a Server needs.
type Options struct {
	Tables  *table.Registry
	Analyst Analyst
	Page    Page
	Log     *zap.Logger
	Version string
	// KeepDays is how long an untouched table is kept, for the page to say.
	KeepDays int
	// LANAddresses gives the base URLs at which others on the network can reach the server.
	LANAddresses func() []string
	NoRateLimits bool
}

// Server is an http.Handler. Shutting down its http.Server does not end its sockets: see Drain.
type Server struct {
	Options
	router   chi.Router
	limits   *addressLimits
	sessions sessions
}

// New lays out the routes.
func New(options Options) *Server {
	s := &Server{Options: options, router: chi.NewRouter(), limits: newAddressLimits(options.NoRateLimits)}
	r := s.router
	r.Use(middleware.ClientIPFromRemoteAddr, middleware.GetHead, securityHeaders)
	r.NotFound(func(w http.ResponseWriter, _ *http.Request) {
		s.refuse(w, protocol.Refuse(protocol.NotFound, "there is nothing at this address"))
	})

	r.Get("/", func(w http.ResponseWriter, r *http.Request) { s.Page.ServeIndex(w, r, 0) })
	r.With(noIndex).Get("/t/{id}", func(w http.ResponseWriter, r *http.Request) { s.Page.ServeIndex(w, r, 1) })
	r.With(noIndex).Get("/t/{id}/", func(w http.ResponseWriter, r *http.Request) { s.Page.ServeIndex(w, r, 2) })
	r.Get("/assets/{build}/*", func(w http.ResponseWriter, r *http.Request) {
		s.Page.ServeAsset(w, r, chi.URLParam(r, "build"), chi.URLParam(r, "*"))
	})
	r.Get("/healthz", func(w http.ResponseWriter, _ *http.Request) { writeJSON(w, http.StatusOK, map[string]bool{"ok": true}) })

	r.Route("/api", func(r chi.Router) {
		r.Use(noIndex, noStore)
		r.Get("/server", s.api(s.describeServer))
		r.Get("/presets", s.api(s.listPresets))
		r.Post("/odds", s.api(s.odds))
		r.Post("/tables", s.api(s.createTable))
		r.Get("/tables/{id}", s.api(s.describeTable))
		r.Get("/tables/{id}/ws", s.api(s.openSocket))
		r.Group(func(r chi.Router) {
			r.Use(middleware.Compress(1, "application/json", "text/csv"))
			r.Get("/tables/{id}/history", s.archiveAPI(s.history))
			r.Get("/tables/{id}/ledger", s.archiveAPI(s.ledger))
			r.Get("/tables/{id}/ledger.csv", s.archiveAPI(s.ledgerCSV))
			r.Get("/tables/{id}/stats", s.archiveAPI(s.stats))
		})
	})
	return s
}

func (s *Server) ServeHTTP(w http.ResponseWriter, r *http.Request) { s.router.ServeHTTP(w, r) }
