package engine

import (
	"encoding/json"
	"reflect"
	"testing"
)

// changeEach alters each stored field in turn, however deep, so that a new one cannot be forgotten.
func changeEach(value reflect.Value, path string, changed func(path string)) {
	before := reflect.New(value.Type()).Elem()
	before.Set(value)
	switch value.Kind() {
	case reflect.Struct:
		for i := range value.NumField() {
			if field := value.Type().Field(i); field.Tag.Get("json") != "-" {
				changeEach(value.Field(i), path+"."+field.Name, changed)
			}
		}
		return
	case reflect.Slice, reflect.Array:
		changeEach(value.Index(value.Len()-1), path, changed)
		return
	case reflect.Bool:
		value.SetBool(true)
	case reflect.String:
		value.SetString("other")
	case reflect.Uint8:
		value.SetUint(7)
	default:
		value.SetInt(7)
	}
	changed(path)
	value.Set(before)
}

// A table stores a seat again only when Equal says that it has changed.
func TestASeatDiffersFromItsCopyOnceAnyStoredFieldChanges(t *testing.T) {
	seat := &Seat{Hands: []Hand{{Cards: Cards{1, 2}}}}
	clone, fields := new(Seat), 0
	clone.CopyFrom(seat)
	changeEach(reflect.ValueOf(seat).Elem(), "Seat", func(path string) {
		if fields++; seat.Equal(clone) {
			t.Errorf("a change to %s goes unnoticed", path)
		}
	})
	if stored, _ := json.Marshal(seat); !seat.Equal(clone) || fields < 14 {
		t.Errorf("after %d fields the seat is %s", fields, stored)
	}
}
