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
	banner := fmt.Sprintf("tableserver is running. Open a table at:\n\n  On this computer:  %s\n", local)
	switch {
	case public != nil:
		banner += fmt.Sprintf("  For everyone:      %s\n\n%s", public, qrCode(public.String(), isTerminal(w)))
	case len(lan) > 0:
		banner += fmt.Sprintf("  On this network:   %s\n\n%s", lan[0], qrCode(lan[0], isTerminal(w)))
	default:
		banner += "  Nobody else can reach it at this address. Friends need a tunnel or a proxy, or --listen :PORT on a network.\n"
	}
	_, _ = fmt.Fprintf(w, "%s\nTables are kept in %s. Stop with Ctrl-C.\n", banner, keptIn)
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
