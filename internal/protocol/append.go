package protocol

import (
	"cmp"
	"encoding"
	"encoding/json"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"sync"

	"tableserver/internal/engine"
)

// Append adds what Encode would give for the value that v points to. It is for what every move
// encodes, where encoding/json spends most of its time allocating and checking each card and
// amount. Anything unusual is still left to that.
func Append[T any](text []byte, v *T) []byte {
	kind := reflect.TypeFor[T]()
	write, known := appenders.Load(kind)
	if !known {
		write, _ = appenders.LoadOrStore(kind, appenderFor(kind))
	}
	return write.(appender)(text, reflect.ValueOf(v).Elem())
}

type appender func(text []byte, value reflect.Value) []byte

var appenders sync.Map

func appenderFor(t reflect.Type) appender {
	switch kind := t.Kind(); {
	case t == reflect.TypeFor[engine.Chips]():
		return func(text []byte, value reflect.Value) []byte { return engine.Chips(value.Int()).Append(text) }
	case t == reflect.TypeFor[engine.Card]():
		return func(text []byte, value reflect.Value) []byte {
			return appendText(text, engine.Card(value.Uint()).String())
		}
	case kind == reflect.Pointer:
		write := appenderFor(t.Elem())
		return orNull(func(text []byte, value reflect.Value) []byte { return write(text, value.Elem()) })
	case t.Implements(reflect.TypeFor[json.Marshaler]()), t.Implements(reflect.TypeFor[encoding.TextMarshaler]()):
	case kind == reflect.Int, kind == reflect.Int64:
		return func(text []byte, value reflect.Value) []byte { return strconv.AppendInt(text, value.Int(), 10) }
	case kind == reflect.Bool:
		return func(text []byte, value reflect.Value) []byte { return strconv.AppendBool(text, value.Bool()) }
	case kind == reflect.String:
		return func(text []byte, value reflect.Value) []byte { return appendText(text, value.String()) }
	case kind == reflect.Slice:
		return orNull(listAppender(t))
	case kind == reflect.Map:
		return orNull(mapAppender(t))
	case kind == reflect.Struct:
		return structAppender(t)
	}
	return func(text []byte, value reflect.Value) []byte { return append(text, Encode(value.Interface())...) }
}

func orNull(write appender) appender {
	return func(text []byte, value reflect.Value) []byte {
		if value.IsNil() {
			return append(text, "null"...)
		}
		return write(text, value)
	}
}

func appendText(text []byte, value string) []byte {
	for i := range len(value) {
		if c := value[i]; c < ' ' || c > '~' || c == '"' || c == '\\' || c == '<' || c == '>' || c == '&' {
			return append(text, Encode(value)...)
		}
	}
	return append(append(append(text, '"'), value...), '"')
}

func listAppender(t reflect.Type) appender {
	write := appenderFor(t.Elem())
	return func(text []byte, list reflect.Value) []byte {
		start := len(text)
		for i := range list.Len() {
			text = write(append(text, ','), list.Index(i))
		}
		return enclose(text, start, "[]")
	}
}

func mapAppender(t reflect.Type) appender {
	write := appenderFor(t.Elem())
	return func(text []byte, object reflect.Value) []byte {
		start := len(text)
		keys := object.MapKeys()
		slices.SortFunc(keys, func(a, b reflect.Value) int {
			if a.CanInt() {
				return cmp.Compare(a.Int(), b.Int())
			}
			return cmp.Compare(a.String(), b.String())
		})
		for _, key := range keys {
			text = write(appendKey(append(text, ','), key), object.MapIndex(key))
		}
		return enclose(text, start, "{}")
	}
}

func appendKey(text []byte, key reflect.Value) []byte {
	if key.Kind() == reflect.Int {
		return append(strconv.AppendInt(append(text, '"'), key.Int(), 10), '"', ':')
	}
	return append(appendText(text, key.String()), ':')
}

func structAppender(t reflect.Type) appender {
	fields := fieldsOf(t)
	return func(text []byte, object reflect.Value) []byte {
		start := len(text)
		for i := range fields {
			if value := fields[i].in(object); value.IsValid() {
				text = fields[i].write(append(append(text, ','), fields[i].key...), value)
			}
		}
		return enclose(text, start, "{}")
	}
}

// enclose puts brackets round what was added since start, where each item begins with a comma.
func enclose(text []byte, start int, brackets string) []byte {
	if len(text) == start {
		return append(text, brackets...)
	}
	text[start] = brackets[0]
	return append(text, brackets[1])
}

// field is a struct's member in JSON. Every field must have a tag, and none be embedded.
type field struct {
	index    int
	key      string // with its quotes and colon
	optional bool
	write    appender
}

func fieldsOf(t reflect.Type) (fields []field) {
	for i := range t.NumField() {
		switch name, option, _ := strings.Cut(t.Field(i).Tag.Get("json"), ","); name {
		case "":
			panic("protocol: no JSON name for " + t.String() + "." + t.Field(i).Name)
		case "-":
		default:
			fields = append(fields, field{index: i, key: `"` + name + `":`, optional: option != "", write: appenderFor(t.Field(i).Type)})
		}
	}
	return fields
}

// in gives an invalid Value where the field is left out.
func (f *field) in(object reflect.Value) reflect.Value {
	value := object.Field(f.index)
	if kind := value.Kind(); f.optional && (value.IsZero() || (kind == reflect.Slice || kind == reflect.Map) && value.Len() == 0) {
		return reflect.Value{}
	}
	return value
}
