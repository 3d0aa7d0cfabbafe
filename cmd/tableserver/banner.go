package main

import (
	"fmt"
	"io"
	"net/url"
	"strings"

	"github.com/skip2/go-qrcode"
)

// printBanner says where to go next. public may be nil, and lan empty.
func printBanner(w io.Writer, local string, public *url.URL, lan []string, keptIn string) {
	here := "  On this computer:  " + local
	var places string
	switch {
	case public != nil && strings.HasPrefix(local, "https:"):
		places = withQRCode(w, "  For everyone:      ", public.String()) +
			"\n" + here + " is where it listens, but the certificate is for the address above. Use that here too.\n"
	case public != nil:
		places = here + "\n" + withQRCode(w, "  For everyone:      ", public.String())
	case len(lan) > 0:
		places = here + "\n" + withQRCode(w, "  On this network:   ", lan[0])
	default:
		places = here + "\n  Nobody else can reach it at this address. Friends need a tunnel or a proxy, or --listen :PORT on a network.\n"
	}
	_, _ = fmt.Fprintf(w, "tableserver is running. Open a table at:\n\n%s\nTables are kept in %s. Stop with Ctrl-C.\n", places, keptIn)
}

func withQRCode(w io.Writer, label, address string) string {
	return label + address + "\n\n" + qrCode(address, isTerminal(w))
}

// qrCode draws light modules as blocks. With colours it is the right way round on a light terminal too.
func qrCode(text string, coloured bool) string {
	code, err := qrcode.New(text, qrcode.Low)
	if err != nil {
		return ""
	}
	var drawing strings.Builder
	for line := range strings.Lines(code.ToSmallString(false)) {
		if line = strings.TrimSuffix(line, "\n"); coloured {
			line = "\x1b[97;40m" + line + "\x1b[0m"
		}
		drawing.WriteString("  " + line + "\n")
	}
	return drawing.String()
}
