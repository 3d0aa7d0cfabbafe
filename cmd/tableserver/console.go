package main

import (
	"encoding/json"
	"io"
	"os"

	"github.com/dustin/go-humanize/english"
	"golang.org/x/term"
)

// console is where a command writes: results to Stdout, progress and logs to Stderr.
type console struct {
	Stdout, Stderr io.Writer
}

func isTerminal(w io.Writer) bool {
	file, isFile := w.(*os.File)
	return isFile && term.IsTerminal(int(file.Fd()))
}

// printResult writes a result as JSON, or else as the text.
func printResult(to io.Writer, asJSON bool, result any, text string) error {
	if asJSON {
		return json.NewEncoder(to).Encode(result)
	}
	_, err := io.WriteString(to, text)
	return err
}

func counted(count int, noun string) string { return english.Plural(count, noun, "") }
