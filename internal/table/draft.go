package table

import (
	"sync"

	"tableserver/internal/protocol"
	"tableserver/internal/store"
)

// draft is one step's change to the store. Drafts are recycled, with the memory of their values.
type draft struct {
	store.Change
	text []byte
}

var drafts = sync.Pool{New: func() any { return new(draft) }}

func (d *draft) recycle() {
	d.Change, d.text = store.Change{Parts: d.Parts[:0], Entries: d.Entries[:0]}, d.text[:0]
	drafts.Put(d)
}

// encode gives JSON that lasts until the draft is recycled.
func encode[T any](d *draft, value *T) []byte {
	start := len(d.text)
	d.text = protocol.Append(d.text, value)
	return d.text[start:]
}

// put removes the part if the value is nil.
func (d *draft) put(key string, value []byte) {
	d.Parts = append(d.Parts, store.Part{Key: key, Value: value})
}

func (d *draft) log(log store.Log, number int, record []byte) {
	d.Entries = append(d.Entries, store.Entry{Log: log, Number: number, Body: record})
}
