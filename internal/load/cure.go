package load

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"syscall"

	"tableserver/internal/client"
	"tableserver/internal/protocol"
)

const (
	cureForAddressLimits = "start the server with --no-rate-limits, or give its operator's key with --operator-key"
	cureForMessageLimit  = "start the server with --no-rate-limits, or raise --think"
	cureForFiles         = `raise the limit with "ulimit -n", for the server too, or ask for fewer --tables`
	cureForPorts         = "this machine has no ports left for connections to that address: wait a minute for old ones to expire, " +
		`widen the range (on Linux, sysctl net.ipv4.ip_local_port_range="1024 65535"), or split the load between machines`
	cureForPrivateServer = "give the operator's key with --operator-key or TABLESERVER_OPERATOR_KEY"
)

// cureFor is "" for an error that is not the user's to mend.
func cureFor(err error) string {
	switch code := client.CodeOf(err); {
	case code == protocol.RateLimited:
		return cureForAddressLimits
	case errors.Is(err, syscall.EMFILE), errors.Is(err, syscall.ENFILE):
		return cureForFiles
	case errors.Is(err, syscall.EADDRNOTAVAIL):
		return cureForPorts
	case code == protocol.BadToken:
		return cureForPrivateServer
	default:
		return ""
	}
}

func withCure(err error) error {
	if cure := cureFor(err); cure != "" {
		return fmt.Errorf("%w; %s", err, cure)
	}
	return err
}

// isPassing reports whether the same request may succeed in a moment.
func isPassing(err error) bool {
	code := client.CodeOf(err)
	return (code == "" || code == protocol.Unavailable) && cureFor(err) == ""
}

// isOutage reports whether a server, or a proxy before one, is there but cannot serve for now.
func isOutage(err error) bool {
	status := client.StatusOf(err)
	return (status >= http.StatusBadGateway && status <= http.StatusGatewayTimeout) || errors.Is(err, context.DeadlineExceeded)
}

func checkFileLimit(sockets int) error {
	const otherFiles = 64
	if limit, known := fileLimit(); known && uint64(sockets+otherFiles) > limit {
		return fmt.Errorf("%d sockets need %d open files, and the limit is %d; %s", sockets, sockets+otherFiles, limit, cureForFiles)
	}
	return nil
}
