//go:build !linux

package socket

import "net"

func newWire(conn net.Conn) wire { return blockingWire{conn} }
