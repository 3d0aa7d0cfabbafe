package main

import (
	"bytes"
	"io"
	stdlog "log"
	"regexp"

	"go.uber.org/zap"
	"go.uber.org/zap/zapcore"
)

// newLogger writes lines for people on a terminal, and JSON anywhere else. It never
// samples: zap's production setting would drop one table's line for being like another's.
func newLogger(w io.Writer) *zap.Logger {
	config := zap.NewProductionEncoderConfig()
	config.EncodeTime, config.EncodeDuration = zapcore.ISO8601TimeEncoder, zapcore.StringDurationEncoder
	encoder := zapcore.NewJSONEncoder(config)
	if isTerminal(w) {
		config.EncodeTime, config.EncodeLevel = zapcore.TimeEncoderOfLayout("15:04:05"), zapcore.CapitalLevelEncoder
		encoder = zapcore.NewConsoleEncoder(config)
	}
	return zap.New(zapcore.NewCore(encoder, zapcore.Lock(zapcore.AddSync(secretHider{w})), zap.InfoLevel))
}

// secretHider blanks whatever looks like a table's id, a token or a host key. No log line is
// written with one, but a panic's value or a database's error can quote anything.
type secretHider struct{ io.Writer }

// JSON's escapes are matched too, so that their letters are not taken for the start of a secret.
var escapeOrSecret = regexp.MustCompile(`\\u[0-9a-f]{4}|\\[\\nrtbf]|[a-z2-7]{26,}`)

func (h secretHider) Write(line []byte) (int, error) {
	_, err := h.Writer.Write(escapeOrSecret.ReplaceAllFunc(line, func(match []byte) []byte {
		if match[0] == '\\' {
			return match
		}
		return []byte("[hidden]")
	}))
	return len(line), err
}

// httpErrorLog takes net/http's own complaints, such as a handler's panic.
func httpErrorLog(log *zap.Logger) *stdlog.Logger { return stdlog.New(httpErrors{log}, "", 0) }

type httpErrors struct{ log *zap.Logger }

func (e httpErrors) Write(line []byte) (int, error) {
	// Scanners fail handshakes all day, and net/http quotes what they sent.
	if !bytes.HasPrefix(line, []byte("http: TLS handshake error")) && !bytes.HasPrefix(line, []byte("http2: server: error reading preface")) {
		e.log.Error("the HTTP server reports trouble", zap.ByteString("error", bytes.TrimSpace(line)))
	}
	return len(line), nil
}
