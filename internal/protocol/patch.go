package protocol

import (
	"reflect"
	"strconv"
	"strings"

	"tableserver/internal/engine"
)

// This file writes the JSON Merge Patch (RFC 7396) between two States by walking the structs.
// Comparing their JSON instead costs about ten times as much, on every move.

// differ appends the patch that turns before into after, or nothing if they are equal.
type differ func(patch []byte, before, after reflect.Value) []byte

var diffState = differFor(reflect.TypeFor[*State]())

func appendPatch(patch []byte, before, after *State) ([]byte, bool) {
	start := len(patch)
	patch = diffState(patch, reflect.ValueOf(before), reflect.ValueOf(after))
	return patch, len(patch) > start
}

func differFor(t reflect.Type) differ {
	switch {
	case t.Kind() == reflect.Struct:
		return structDiffer(t)
	case t.Kind() == reflect.Map:
		return mapDiffer(t)
	case t.Kind() == reflect.Pointer && t.Elem().Kind() == reflect.Struct:
		diff := differFor(t.Elem())
		return func(patch []byte, before, after reflect.Value) []byte {
			if before.Pointer() == after.Pointer() {
				return patch
			}
			return diff(patch, before.Elem(), after.Elem())
		}
	}
	return func(patch []byte, before, after reflect.Value) []byte {
		if equal(before, after) {
			return patch
		}
		return appendWhole(patch, after)
	}
}

func structDiffer(t reflect.Type) differ {
	type field struct {
		key      string
		optional bool
		diff     differ
	}
	fields := make([]field, t.NumField())
	for i := range fields {
		name, option, _ := strings.Cut(t.Field(i).Tag.Get("json"), ",")
		fields[i] = field{key: `"` + name + `":`, optional: option != "", diff: differFor(t.Field(i).Type)}
	}
	return func(patch []byte, before, after reflect.Value) []byte {
		start := len(patch)
		for i, field := range fields {
			was, is := before.Field(i), after.Field(i)
			if field.optional {
				was, is = unlessEmpty(was), unlessEmpty(is)
			}
			patch = appendMember(patch, field.key, field.diff, was, is)
		}
		return closeObject(patch, start)
	}
}

func mapDiffer(t reflect.Type) differ {
	diff := differFor(t.Elem())
	return func(patch []byte, before, after reflect.Value) []byte {
		start, kept := len(patch), 0
		key, value := reflect.New(t.Key()).Elem(), reflect.New(t.Elem()).Elem()
		var name [48]byte
		for entries := after.MapRange(); entries.Next(); {
			key.SetIterKey(entries)
			value.SetIterValue(entries)
			was := before.MapIndex(key)
			if was.IsValid() {
				kept++
			}
			patch = appendMember(patch, appendKey(name[:0], key), diff, was, value)
		}
		for entries := before.MapRange(); kept < before.Len() && entries.Next(); {
			if key.SetIterKey(entries); !after.MapIndex(key).IsValid() {
				patch = appendMember(patch, appendKey(name[:0], key), diff, entries.Value(), reflect.Value{})
			}
		}
		return closeObject(patch, start)
	}
}

// appendKey needs no escaping, since keys are seat numbers, player ids and the names of side bets.
func appendKey(name []byte, key reflect.Value) []byte {
	name = append(name, '"')
	if key.Kind() == reflect.Int {
		name = strconv.AppendInt(name, key.Int(), 10)
	} else {
		name = append(name, key.String()...)
	}
	return append(name, '"', ':')
}

// appendMember adds `,"key":patch` if the member changed. An invalid Value is an absent member.
func appendMember[Key string | []byte](patch []byte, key Key, diff differ, was, is reflect.Value) []byte {
	if !was.IsValid() && !is.IsValid() {
		return patch
	}
	start := len(patch)
	patch = append(append(patch, ','), key...)
	switch {
	case !is.IsValid():
		return append(patch, "null"...)
	case !was.IsValid():
		return appendWhole(patch, is)
	}
	valueStart := len(patch)
	if patch = diff(patch, was, is); len(patch) == valueStart {
		return patch[:start]
	}
	return patch
}

// closeObject puts braces round the members added since start, if there are any.
func closeObject(patch []byte, start int) []byte {
	if len(patch) == start {
		return patch
	}
	patch[start] = '{'
	return append(patch, '}')
}

func unlessEmpty(value reflect.Value) reflect.Value {
	if kind := value.Kind(); value.IsZero() || ((kind == reflect.Slice || kind == reflect.Map) && value.Len() == 0) {
		return reflect.Value{}
	}
	return value
}

func appendWhole(patch []byte, value reflect.Value) []byte {
	switch {
	case value.Type() == reflect.TypeFor[engine.Chips]():
		return engine.Chips(value.Int()).Append(patch)
	case value.CanInt():
		return strconv.AppendInt(patch, value.Int(), 10)
	}
	return append(patch, Encode(value.Interface())...)
}

// equal is reflect.DeepEqual without its allocations, for the kinds that a State holds.
func equal(a, b reflect.Value) bool {
	switch a.Kind() {
	case reflect.Slice:
		if a.Len() != b.Len() {
			return false
		}
		for i := range a.Len() {
			if !equal(a.Index(i), b.Index(i)) {
				return false
			}
		}
		return true
	case reflect.Struct:
		for i := range a.NumField() {
			if !equal(a.Field(i), b.Field(i)) {
				return false
			}
		}
		return true
	case reflect.Pointer:
		return a.Pointer() == b.Pointer() || (!a.IsNil() && !b.IsNil() && equal(a.Elem(), b.Elem()))
	default:
		return a.Equal(b)
	}
}
