package hosting

import (
	"encoding/json"
	"net/http"
	"net/netip"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"tableserver/internal/testkit"
)

func wantSilence(t *testing.T, command *exec.Cmd) {
	t.Helper()
	if outcome := testkit.Finish(t, command); outcome.Status != 0 || strings.TrimSpace(outcome.Stdout+outcome.Stderr) != "" {
		t.Errorf("%v: %+v", command.Args, outcome)
	}
}

func TestTheSystemdUnitIsValidAndHardened(t *testing.T) {
	analyze := testkit.NeedProgram(t, "systemd-analyze", "apt install systemd")
	unit := writeFile(t, t.TempDir(), "tableserver.service",
		testkit.Shipped(t, "deploy/tableserver.service", "/usr/local/bin/tableserver", testkit.Binary(t)))
	testkit.Check(t, os.Chmod(unit, 0o644))
	// Without the flag it also reports on this machine's own units.
	wantSilence(t, exec.Command(analyze, "verify", "--recursive-errors=no", unit))
	// Exposure is out of 100, and a unit with no hardening has over 90.
	testkit.Finish(t, exec.Command(analyze, "security", "--offline=true", "--threshold=25", unit)).Want(t, 0)
}

func TestTheDockerfilePassesItsLinter(t *testing.T) {
	linter := testkit.NeedProgram(t, "dockerfile-utils", "npm install --global dockerfile-utils")
	wantSilence(t, exec.Command(linter, "lint", filepath.Join(testkit.Repository, "Dockerfile")))
}

func TestTheComposeFileSetsUpAServerThatWorks(t *testing.T) {
	compose := testkit.NeedProgram(t, "docker-compose", "it is Docker Compose 2 or later, which conda-forge has")
	resolve := func(variables ...string) testkit.Outcome {
		command := exec.Command(compose, "--env-file", os.DevNull, "--file", filepath.Join(testkit.Repository, "deploy/compose.yaml"), "config", "--format", "json")
		command.Env = append([]string{"HOME=" + t.TempDir()}, variables...)
		return testkit.Finish(t, command)
	}
	if unset := resolve(); unset.Status == 0 || !strings.Contains(unset.Stderr, "put DOMAIN=") {
		t.Errorf("with no domain: %+v", unset)
	}
	var config struct {
		Services map[string]struct {
			Environment map[string]string
			Ports       []any
		}
		Networks map[string]struct {
			IPAM struct {
				Config []struct{ Subnet netip.Prefix }
			}
		}
	}
	resolved := resolve("DOMAIN="+domain, "OPERATOR_KEY="+operatorKey)
	resolved.Want(t, 0)
	testkit.Check(t, json.Unmarshal([]byte(resolved.Stdout), &config))
	service, subnet := config.Services["tableserver"], config.Networks["default"].IPAM.Config[0].Subnet
	if service.Environment["TABLESERVER_TRUSTED_PROXIES"] != subnet.String() || len(service.Ports) > 0 {
		t.Errorf("the server must trust its network %v, and so publish no port: %+v", subnet, service)
	}
	for name := range config.Services["caddy"].Environment {
		testkit.Shipped(t, "deploy/Caddyfile", "{$"+name+":", "")
	}

	for name, value := range service.Environment {
		t.Setenv(name, value)
	}
	server := testkit.StartServer(t)
	wantStatus(t, "a stranger's table", testkit.Request(t, http.MethodPost, server.URL+"/api/tables", ""), http.StatusUnauthorized)
	if link := testkit.OpenTable(t, server.URL, "", asOperator...).URL; !strings.HasPrefix(link, secureSite) {
		t.Errorf("the link is %s", link)
	}
}

func TestTheManualListsEveryFlagOfTheServer(t *testing.T) {
	help, manual := testkit.Run(t, "serve", "--help"), testkit.Shipped(t, "docs/hosting.md")
	help.Want(t, 0, "--listen")
	for _, match := range regexp.MustCompile(`(?m)^ {2,6}(--[a-z-]+)`).FindAllStringSubmatch(help.Stdout, -1) {
		flag := match[1]
		if flag == "--version" {
			continue
		}
		variable := "$TABLESERVER_" + strings.ToUpper(strings.ReplaceAll(flag[2:], "-", "_"))
		if !strings.Contains(manual, "| `"+flag) || !strings.Contains(help.Stdout, variable+")") {
			t.Errorf("%s needs a row in docs/hosting.md, and the variable %s", flag, variable)
		}
	}
}
