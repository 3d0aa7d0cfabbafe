package hosting

import (
	"context"
	"fmt"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"tableserver/internal/testkit"
)

var suggestedFlags = regexp.MustCompile(`#   tableserver --listen 127.0.0.1:8080 (.*--public-url (\S+))`)

// startAsSuggested starts a server with the flags in the comment at the top of a proxy's file.
func startAsSuggested(t *testing.T, file string) (server *testkit.Server, site string) {
	match := suggestedFlags.FindStringSubmatch(testkit.Shipped(t, file))
	return testkit.StartServer(t, strings.Fields(match[1])...), match[2]
}

// behindNginx changes nothing in the file but its ports and the folder of its certificate.
func behindNginx(t *testing.T, file, moreSettings string) *browser {
	server, site := startAsSuggested(t, file)
	folder, address := t.TempDir(), testkit.FreeAddress(t)
	_, _, trusted := writeCertificate(t, folder)
	included := testkit.Shipped(t, file, "127.0.0.1:8080", addressOf(server), "listen 443", "listen "+address,
		"/etc/letsencrypt/live/"+strings.Split(site, "/")[2], folder)
	included = strings.Replace(included, "listen 80", "listen "+testkit.FreeAddress(t), 1)
	testkit.StartNginx(t, moreSettings+"\n"+included, address)
	return newBrowser(t, site, address, trusted)
}

// behindCaddy changes nothing in the file but the server's port. Caddy signs its own certificate, and asks no authority.
func behindCaddy(t *testing.T, file string) *browser {
	caddy := testkit.NeedProgram(t, "caddy", "apt install caddy")
	server, site := startAsSuggested(t, file)
	folder, address := t.TempDir(), testkit.FreeAddress(t)
	config := writeFile(t, folder, "Caddyfile", fmt.Sprintf(`{
		admin off
		local_certs
		skip_install_trust
		auto_https disable_redirects
		default_bind 127.0.0.1
		https_port %d
		storage file_system %s
	}
	%s`, portOf(address), folder, testkit.Shipped(t, file, "127.0.0.1:8080", addressOf(server))))
	command := exec.Command(caddy, "run", "--config", config, "--adapter", "caddyfile")
	command.Env = []string{"HOME=" + folder}
	testkit.StartDaemon(t, command, address)

	root, err := os.ReadFile(filepath.Join(folder, "pki/authorities/local/root.crt"))
	testkit.Check(t, err)
	visitor := newBrowser(t, site, address, trusting(t, string(root)))
	testkit.Eventually(t, "Caddy to make its certificate", func() bool {
		response, err := visitor.client.Get(site)
		return err == nil && response.Body.Close() == nil
	})
	return visitor
}

func TestTheShippedProxyFilesCarryARound(t *testing.T) {
	for _, name := range []string{"nginx.conf", "subpath.nginx.conf", "Caddyfile", "subpath.Caddyfile"} {
		t.Run(name, func(t *testing.T) {
			var visitor *browser
			if strings.Contains(name, "nginx") {
				visitor = behindNginx(t, "deploy/"+name, "")
			} else {
				visitor = behindCaddy(t, "deploy/"+name)
			}
			visitor.play()

			refused, _ := visitor.fetch(http.MethodPost, visitor.site+"api/tables", "",
				"Origin", "https://example.org", "X-Forwarded-Host", "example.org")
			wantStatus(t, "another site, vouching for itself", refused, http.StatusForbidden)

			for i := range newTablesAtOnce + 5 {
				refused, _ = visitor.fetch(http.MethodPost, visitor.site+"api/tables", "", "X-Forwarded-For", fmt.Sprintf("203.0.113.%d", i))
			}
			wantStatus(t, "a client that names a new address each time", refused, http.StatusTooManyRequests)
		})
	}
}

// A tab in the background sends nothing either: only the browser's own answers to pings keep it there.
// TABLESERVER_TEST_SLOW=1 waits the whole three minutes, with nginx's own timeout of one.
func TestAQuietSocketOutlastsNginxsTimeout(t *testing.T) {
	t.Parallel()
	quiet, timeout := 32*time.Second, "proxy_read_timeout 29s;"
	if os.Getenv("TABLESERVER_TEST_SLOW") == "1" {
		quiet, timeout = 3*time.Minute, ""
	}
	_, player := behindNginx(t, "deploy/nginx.conf", timeout).sitAtNewTable()

	heard := make(chan string, 1)
	go func() {
		_, message, err := player.Conn.Read(context.Background())
		heard <- fmt.Sprint(string(message), err)
	}()
	select {
	case news := <-heard:
		t.Fatalf("want to stay online with nothing said; got %s", news)
	case <-time.After(quiet):
	}
	player.Send("ping", nil)
	if news := <-heard; !strings.Contains(news, "pong") {
		t.Fatalf("want a pong; got %s", news)
	}
	player.PlayRound()
}
