// Package web serves the browser page, which is built into the binary.
package web

import (
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"embed"
	"encoding/hex"
	"io/fs"
	"net/http"
	"path"
	"strconv"
	"strings"
	"sync"
)

//go:embed static
var embedded embed.FS

// Listed here because the system's own table is missing in a container, and wrong on some Windows machines.
var contentTypes = map[string]string{
	".html":        "text/html; charset=utf-8",
	".js":          "text/javascript; charset=utf-8",
	".mjs":         "text/javascript; charset=utf-8",
	".css":         "text/css; charset=utf-8",
	".json":        "application/json",
	".webmanifest": "application/manifest+json",
	".svg":         "image/svg+xml",
	".png":         "image/png",
	".woff2":       "font/woff2",
}

// Page is the page's files. Their addresses hold a hash of them all, so browsers may keep them for ever.
type Page struct {
	build   string
	assets  map[string]*file
	indexes [3]*file // by depth below the root
}

type file struct {
	contentType string
	plain       []byte
	gzipped     func() []byte
}

// New reads the embedded files.
func New() *Page {
	page := &Page{assets: map[string]*file{}}
	hash := sha256.New()
	// Embedded files cannot fail to be read.
	_ = fs.WalkDir(embedded, "static", func(name string, entry fs.DirEntry, _ error) error {
		if !entry.IsDir() {
			content, _ := embedded.ReadFile(name)
			hash.Write(append([]byte(name), content...))
			page.assets[strings.TrimPrefix(name, "static/")] = newFile(name, content)
		}
		return nil
	})
	page.build = hex.EncodeToString(hash.Sum(nil)[:4])

	// Relative addresses keep the page working under any path that a proxy puts in front.
	template := page.assets["index.html"].plain
	delete(page.assets, "index.html")
	for depth := range page.indexes {
		prefix := strings.Repeat("../", depth) + "assets/" + page.build + "/"
		page.indexes[depth] = newFile("index.html", bytes.ReplaceAll(template, []byte("{{assets}}"), []byte(prefix)))
	}
	return page
}

func newFile(name string, content []byte) *file {
	contentType, known := contentTypes[path.Ext(name)]
	if !known {
		contentType = "text/plain; charset=utf-8"
	}
	return &file{contentType: contentType, plain: content, gzipped: sync.OnceValue(func() []byte {
		var compressed bytes.Buffer
		writer, _ := gzip.NewWriterLevel(&compressed, gzip.BestCompression)
		_, _ = writer.Write(content)
		_ = writer.Close()
		return compressed.Bytes()
	})}
}

// Build changes whenever one of the page's files does.
func (p *Page) Build() string { return p.build }

// ServeIndex serves the page at a path that is depth folders below the root.
func (p *Page) ServeIndex(w http.ResponseWriter, r *http.Request, depth int) {
	p.indexes[depth].serve(w, r, "no-cache")
}

// ServeAsset serves one of the page's files. A page from another build gets
// this one's, which keeps it going until it reloads, but must not be cached.
func (p *Page) ServeAsset(w http.ResponseWriter, r *http.Request, build, name string) {
	switch asset := p.assets[name]; {
	case asset == nil:
		http.NotFound(w, r)
	case build == p.build:
		asset.serve(w, r, "public, max-age=31536000, immutable")
	default:
		asset.serve(w, r, "no-store")
	}
}

func (f *file) serve(w http.ResponseWriter, r *http.Request, caching string) {
	content, header := f.plain, w.Header()
	if acceptsGzip(r) && len(f.gzipped()) < len(content) {
		content = f.gzipped()
		header.Set("Content-Encoding", "gzip")
	}
	header.Set("Content-Type", f.contentType)
	header.Set("Content-Length", strconv.Itoa(len(content)))
	header.Set("Cache-Control", caching)
	header.Set("Vary", "Accept-Encoding")
	_, _ = w.Write(content)
}

func acceptsGzip(r *http.Request) bool {
	for coding := range strings.SplitSeq(strings.ReplaceAll(r.Header.Get("Accept-Encoding"), " ", ""), ",") {
		name, weight, weighted := strings.Cut(coding, ";q=")
		if name == "gzip" {
			return !weighted || strings.Trim(weight, "0.") != ""
		}
	}
	return false
}
