package protocol

import (
	"reflect"
	"unsafe"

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
	case t == reflect.TypeFor[map[string]*Player]():
		return mapDiffer[string, *Player]()
	case t == reflect.TypeFor[map[int]*Seat]():
		return mapDiffer[int, *Seat]()
	case t == reflect.TypeFor[map[string]engine.SideStake]():
		return mapDiffer[string, engine.SideStake]()
	case t == reflect.TypeFor[map[string]string]():
		return mapDiffer[string, string]()
	case t.Kind() == reflect.Map:
		panic("protocol: differFor lacks " + t.String())
	case t.Kind() == reflect.Pointer && t.Elem().Kind() == reflect.Struct:
		diff := differFor(t.Elem())
		return func(patch []byte, before, after reflect.Value) []byte {
			if before.Pointer() == after.Pointer() {
				return patch
			}
			return diff(patch, before.Elem(), after.Elem())
		}
	}
	write := appenderFor(t)
	return func(patch []byte, before, after reflect.Value) []byte {
		if equal(before, after) {
			return patch
		}
		return write(patch, after)
	}
}

func structDiffer(t reflect.Type) differ {
	fields := fieldsOf(t)
	diffs := make([]differ, len(fields))
	for i, field := range fields {
		diffs[i] = differFor(t.Field(field.index).Type)
	}
	return func(patch []byte, before, after reflect.Value) []byte {
		start := len(patch)
		for i := range fields {
			if f := &fields[i]; !sameBits(before.Field(f.index), after.Field(f.index)) {
				patch = appendMember(append(append(patch, ','), f.key...), len(patch), diffs[i], f.write, f.in(before), f.in(after))
			}
		}
		return closeObject(patch, start)
	}
}

// sameBits passes over most of a state at a glance. What a state points to never changes, so equal pointers are equal values.
func sameBits(a, b reflect.Value) bool {
	size := a.Type().Size()
	return a.CanAddr() && b.CanAddr() &&
		unsafe.String((*byte)(unsafe.Pointer(a.UnsafeAddr())), size) == unsafe.String((*byte)(unsafe.Pointer(b.UnsafeAddr())), size)
}

// mapDiffer knows its types, since reflection is slow on maps, and most of their values are the very same.
func mapDiffer[K string | int, V comparable]() differ {
	diff, write := differFor(reflect.TypeFor[V]()), appenderFor(reflect.TypeFor[V]())
	return func(patch []byte, beforeValue, afterValue reflect.Value) []byte {
		before, after := beforeValue.Interface().(map[K]V), afterValue.Interface().(map[K]V)
		start, kept := len(patch), 0
		for key, value := range after {
			var was reflect.Value
			if old, found := before[key]; found {
				if kept++; old == value {
					continue
				}
				was = reflect.ValueOf(old)
			}
			patch = appendMember(appendKey(append(patch, ','), reflect.ValueOf(key)), len(patch), diff, write, was, reflect.ValueOf(value))
		}
		if kept < len(before) {
			for key := range before {
				if _, found := after[key]; !found {
					patch = append(appendKey(append(patch, ','), reflect.ValueOf(key)), "null"...)
				}
			}
		}
		return closeObject(patch, start)
	}
}

// appendMember follows the `,"key":` that begins at start with the member's patch, or takes it
// away again if the member has not changed. An invalid Value is an absent member.
func appendMember(patch []byte, start int, diff differ, write appender, was, is reflect.Value) []byte {
	valueStart := len(patch)
	switch {
	case was.IsValid() && is.IsValid():
		patch = diff(patch, was, is)
	case was.IsValid():
		patch = append(patch, "null"...)
	case is.IsValid():
		patch = write(patch, is)
	}
	if len(patch) == valueStart {
		return patch[:start]
	}
	return patch
}

// closeObject adds nothing where no member changed.
func closeObject(patch []byte, start int) []byte {
	if len(patch) == start {
		return patch
	}
	return enclose(patch, start, "{}")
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
